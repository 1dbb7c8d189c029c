import { type Camera, Frustum, Matrix4, type Object3D, Sphere, Vector3 } from "three";
import * as wasm from "../generated/surefoot.js";

const [frustum, clipFromWorld, bulk, eye] = [new Frustum(), new Matrix4(), new Sphere(), new Vector3()];

/** @internal How a camera finds a character, for the choice of its level of detail. */
export class CameraSight {
  distance = 0;
  height = 0;
  leg = 0;
  readonly #camera: Camera;
  readonly #legLength: number;
  readonly #bulk = wasm.Character.bulk();

  constructor(camera: Camera, legLength: number) {
    if (!camera.isCamera) throw new Error("`camera` must be a Camera");
    this.#camera = camera;
    this.#legLength = legLength;
  }

  look(model: Object3D, root: Vector3): void {
    const camera = this.#camera;
    camera.updateWorldMatrix(true, false);
    this.distance = eye.setFromMatrixPosition(camera.matrixWorld).distanceTo(root);
    this.leg = this.#legLength * model.matrixWorld.getMaxScaleOnAxis();
    bulk.center.copy(root);
    bulk.radius = this.#bulk * this.leg;
    frustum.setFromProjectionMatrix(clipFromWorld.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    let isSeen = frustum.intersectsSphere(bulk);
    for (let node: Object3D | null = model; node; node = node.parent) isSeen &&= node.visible;
    const { elements } = camera.projectionMatrix;
    this.height = isSeen ? Math.abs((elements[15] === 0 ? this.distance : 1) / elements[5]) : 0;
  }
}
