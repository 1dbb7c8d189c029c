import type { Object3D, Vector3 } from "three";
import { POSE_STRIDE } from "../index.js";

/** The bit of each part of a joint's transform, and where the numbers of its scale start. */
const [TRANSLATION, ROTATION, SCALE] = [1, 2, 4];
const SCALE_AT = 7;

/** Setting a quaternion works out its object's Euler angles, which costs more than all else here. Putting both back does not. */
interface Turn {
  _x: number;
  _y: number;
  _z: number;
  _w: number;
  _onChangeCallback(): void;
}

/**
 * @internal Shares each joint's transform between the game and surefoot. The game's own numbers are kept here, since they
 * are 64-bit and must come back exactly. Nothing here makes garbage, as three's `toArray` would.
 */
export class Joints {
  readonly #nodes: readonly Object3D[];
  /** For each joint, the parts that may be written, and those that were. */
  readonly #open: Uint8Array;
  readonly #parts: Uint8Array;
  /** Those parts as the game had them, and as surefoot posed them. */
  readonly #animated: Float64Array;
  readonly #posed: Float32Array;
  /** The Euler angles that go with the game's rotations. */
  readonly #angles: Float64Array;
  #isShown = false;

  /** Joints that are `reserved` are never written. */
  constructor(nodes: readonly Object3D[], reserved: ReadonlySet<Object3D>) {
    this.#nodes = nodes;
    this.#open = Uint8Array.from(nodes, (node) => (reserved.has(node) ? 0 : TRANSLATION | ROTATION | SCALE));
    this.#parts = new Uint8Array(nodes.length);
    this.#animated = new Float64Array(nodes.length * POSE_STRIDE);
    this.#posed = new Float32Array(nodes.length * POSE_STRIDE);
    this.#angles = new Float64Array(nodes.length * POSE_STRIDE);
  }

  /** Puts back each part that is still as surefoot wrote it, and gives whether its pose was being shown. */
  restore(): boolean {
    if (!this.#isShown) return false;
    const posed = this.#posed;
    const animated = this.#animated;
    for (let joint = 0, at = 0; joint < this.#nodes.length; joint++, at += POSE_STRIDE) {
      const parts = this.#parts[joint];
      if (parts === 0) continue;
      const node = this.#nodes[joint];
      if (parts & TRANSLATION && holds(node.position, posed, at)) load(node.position, animated, at);
      if (parts & SCALE && holds(node.scale, posed, at + SCALE_AT)) load(node.scale, animated, at + SCALE_AT);
      const turn = node.quaternion;
      const isTurned = turn.x === posed[at + 3] && turn.y === posed[at + 4] && turn.z === posed[at + 5] && turn.w === posed[at + 6];
      if (parts & ROTATION && isTurned) {
        const raw = turn as unknown as Turn;
        const euler = node.rotation as unknown as Turn;
        raw._x = animated[at + 3];
        raw._y = animated[at + 4];
        raw._z = animated[at + 5];
        raw._w = animated[at + 6];
        euler._x = this.#angles[at];
        euler._y = this.#angles[at + 1];
        euler._z = this.#angles[at + 2];
      }
      if (!node.matrixAutoUpdate) node.updateMatrix();
    }
    this.#isShown = false;
    return true;
  }

  /** The same, and forgets the pose. */
  release(): void {
    this.restore();
    this.#parts.fill(0);
  }

  /** After `restore`, the game's own pose. */
  read(locals: Float32Array): void {
    for (let joint = 0, at = 0; joint < this.#nodes.length; joint++, at += POSE_STRIDE) {
      const { position, quaternion, scale } = this.#nodes[joint];
      locals[at] = position.x;
      locals[at + 1] = position.y;
      locals[at + 2] = position.z;
      locals[at + 3] = quaternion.x;
      locals[at + 4] = quaternion.y;
      locals[at + 5] = quaternion.z;
      locals[at + 6] = quaternion.w;
      locals[at + 7] = scale.x;
      locals[at + 8] = scale.y;
      locals[at + 9] = scale.z;
    }
  }

  /** After `restore`, shows the `parts` of a pose. */
  write(locals: Float32Array, parts: Uint8Array): void {
    this.#posed.set(locals);
    for (let joint = 0; joint < parts.length; joint++) this.#parts[joint] = parts[joint] & this.#open[joint];
    this.showAgain();
  }

  /** After `restore`, shows the last pose over whatever the game now has. */
  showAgain(): void {
    const posed = this.#posed;
    const animated = this.#animated;
    for (let joint = 0, at = 0; joint < this.#nodes.length; joint++, at += POSE_STRIDE) {
      const parts = this.#parts[joint];
      if (parts === 0) continue;
      const node = this.#nodes[joint];
      if (parts & TRANSLATION) exchange(node.position, animated, posed, at);
      if (parts & SCALE) exchange(node.scale, animated, posed, at + SCALE_AT);
      if (parts & ROTATION) {
        const turn = node.quaternion;
        animated[at + 3] = turn.x;
        animated[at + 4] = turn.y;
        animated[at + 5] = turn.z;
        animated[at + 6] = turn.w;
        this.#angles[at] = node.rotation.x;
        this.#angles[at + 1] = node.rotation.y;
        this.#angles[at + 2] = node.rotation.z;
        const raw = turn as unknown as Turn;
        raw._x = posed[at + 3];
        raw._y = posed[at + 4];
        raw._z = posed[at + 5];
        raw._w = posed[at + 6];
        raw._onChangeCallback();
      }
      if (!node.matrixAutoUpdate) node.updateMatrix();
    }
    this.#isShown = true;
  }
}

function holds(vector: Vector3, numbers: Float32Array, at: number): boolean {
  return vector.x === numbers[at] && vector.y === numbers[at + 1] && vector.z === numbers[at + 2];
}

function load(vector: Vector3, numbers: Float64Array, at: number): void {
  vector.x = numbers[at];
  vector.y = numbers[at + 1];
  vector.z = numbers[at + 2];
}

function exchange(vector: Vector3, saved: Float64Array, posed: Float32Array, at: number): void {
  saved[at] = vector.x;
  saved[at + 1] = vector.y;
  saved[at + 2] = vector.z;
  vector.x = posed[at];
  vector.y = posed[at + 1];
  vector.z = posed[at + 2];
}
