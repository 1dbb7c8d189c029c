import { type Object3D, Quaternion, Vector3 } from "three";
import type { WorldTransform } from "../index.js";

const [position, rotation] = [new Vector3(), new Quaternion()];

/** @internal Where an object is now, though nothing has been drawn since it moved. Its scale goes into `scale`. */
export function placementOf(object: Object3D, scale: Vector3 = new Vector3()): Required<WorldTransform> {
  object.updateWorldMatrix(true, false);
  object.matrixWorld.decompose(position, rotation, scale);
  return { position: position.toArray(), rotation: rotation.normalize().toArray() };
}
