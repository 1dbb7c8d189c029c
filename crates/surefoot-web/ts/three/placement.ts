import { type Object3D, Quaternion, Vector3 } from "three";
import type { WorldTransform } from "../index.js";

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** @internal Where an object is now, though nothing has been drawn since it moved. */
export function placementOf(object: Object3D): Required<WorldTransform> {
  object.updateWorldMatrix(true, false);
  object.matrixWorld.decompose(position, rotation, scale);
  return { position: position.toArray(), rotation: rotation.normalize().toArray() };
}
