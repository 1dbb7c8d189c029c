import type { Object3D } from "three";
import { POSE_STRIDE } from "../index.js";

/** Where a joint's translation, rotation and scale start and end among its numbers. */
const PARTS = [
  [0, 3],
  [3, 7],
  [7, POSE_STRIDE],
] as const;

/** @internal Shares each joint's transform between the game and surefoot, so that corrections never pile up. */
export class Joints {
  readonly #nodes: readonly Object3D[];
  /** The pose as the game left it. */
  readonly #animated: Float64Array;
  /** The pose as surefoot left it. */
  readonly #written: Float64Array;
  readonly #now = new Float64Array(POSE_STRIDE);
  #isRestored = true;

  constructor(nodes: readonly Object3D[]) {
    this.#nodes = nodes;
    this.#animated = new Float64Array(nodes.length * POSE_STRIDE);
    this.#written = new Float64Array(nodes.length * POSE_STRIDE);
  }

  /** Puts back each part that is still as surefoot wrote it. What the game has written since is kept. */
  restore(): void {
    if (!this.#isRestored) this.#exchange(this.#written, this.#animated);
    this.#isRestored = true;
  }

  /** Runs `work` on the game's own pose, and then shows surefoot's again. */
  whileRestored(work: () => void): void {
    const wasRestored = this.#isRestored;
    this.restore();
    work();
    if (!wasRestored) this.#exchange(this.#animated, this.#written);
    this.#isRestored = wasRestored;
  }

  /** The game's own pose. */
  readAnimated(): Float64Array {
    this.restore();
    this.#nodes.forEach((node, joint) => read(node, this.#animated, joint * POSE_STRIDE));
    return this.#animated;
  }

  /** After `readAnimated`, shows each part of `pose` that differs from `base`, and all of the joints that are `owned`. */
  write(pose: Float32Array, base: Float32Array, owned: readonly boolean[]): void {
    const written = this.#written;
    written.set(this.#animated);
    this.#nodes.forEach((node, joint) => {
      const at = joint * POSE_STRIDE;
      let isChanged = false;
      for (const [start, end] of PARTS) {
        if (!owned[joint] && same(pose, at + start, base, at + start, end - start)) continue;
        for (let index = at + start; index < at + end; index++) written[index] = pose[index];
        isChanged = true;
      }
      if (isChanged) show(node, written, at);
    });
    this.#isRestored = false;
  }

  #exchange(from: Float64Array, to: Float64Array): void {
    const now = this.#now;
    this.#nodes.forEach((node, joint) => {
      const at = joint * POSE_STRIDE;
      if (same(from, at, to, at, POSE_STRIDE)) return;
      read(node, now, 0);
      for (const [start, end] of PARTS) {
        if (!same(now, start, from, at + start, end - start)) continue;
        for (let index = start; index < end; index++) now[index] = to[at + index];
      }
      show(node, now, 0);
    });
  }
}

function same(one: ArrayLike<number>, at: number, other: ArrayLike<number>, otherAt: number, count: number): boolean {
  for (let index = 0; index < count; index++) {
    if (one[at + index] !== other[otherAt + index]) return false;
  }
  return true;
}

function read(node: Object3D, numbers: Float64Array, at: number): void {
  node.position.toArray(numbers, at);
  node.quaternion.toArray(numbers, at + 3);
  node.scale.toArray(numbers, at + 7);
}

function show(node: Object3D, numbers: Float64Array, at: number): void {
  node.position.fromArray(numbers, at);
  node.quaternion.fromArray(numbers, at + 3);
  node.scale.fromArray(numbers, at + 7);
  if (!node.matrixAutoUpdate) node.updateMatrix();
}
