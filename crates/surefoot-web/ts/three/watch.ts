// three sends no word when an object moves, so each is compared with how it was.

import type { LOD, Mesh, Object3D } from "three";
import { isMesh } from "./geometry.js";
import type { Pieces } from "./pieces.js";

/** @internal The models that have been made characters. */
export const walkers = new WeakSet<Object3D>();

/** @internal Makes the surfaces of a mesh. */
export type PiecesOf = (mesh: Mesh) => Pieces;

/** @internal An object that is ground or has some under it. */
export class Watch {
  readonly object: Object3D;
  /** The object that it was under when it was added, if that is watched too. */
  readonly #above: Object3D | undefined;
  #children: Watch[];
  #pieces: Pieces | undefined;
  /** Its own transform, or its matrix in the world where that does not follow from a watched parent. */
  readonly #seen = new Float64Array(16).fill(NaN);
  #parent: Object3D | null;
  #hasHadParent: boolean;
  #hasBeenInScene: boolean;
  #isPresent = false;

  constructor(object: Object3D, piecesOf: PiecesOf, above?: Object3D) {
    this.object = object;
    this.#above = above;
    this.#parent = object.parent;
    this.#hasHadParent = object.parent !== null;
    this.#hasBeenInScene = isInScene(object);
    const coarse = "isLOD" in object ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
    const children = object.children.filter((child) => !child.userData.notGround && !walkers.has(child) && !coarse.includes(child));
    this.#children = children.map((child) => new Watch(child, piecesOf, object)).filter((child) => !child.isEmpty);
    // A batch has no positions until its first geometry.
    const isSolid = (isMesh(object) || "isBatchedMesh" in object) && !("isSkinnedMesh" in object);
    this.#pieces = isSolid ? piecesOf(object as Mesh) : undefined;
  }

  get isEmpty(): boolean {
    return !this.#pieces && this.#children.length === 0;
  }

  /** Whether it has itself moved or changed since it was last followed. */
  get hasChanged(): boolean {
    return this.#hasMoved() || this.#pieces?.hasChanged === true;
  }

  /** Brings its surfaces and all under it up to date. It gives one that has changed, if any has. */
  follow(isAbovePresent = true, hasAboveMoved = false): Watch | undefined {
    const { object } = this;
    const isAlone = object.parent !== this.#above;
    const isPresent = isAlone ? this.#isStillThere() : isAbovePresent;
    const hasMoved = isPresent && (this.#hasMoved() || !this.#isPresent);
    const isCarried = isPresent && hasAboveMoved && !isAlone;
    if (hasMoved || isCarried) this.#note();
    let changed = hasMoved ? this : undefined;
    if (!isPresent) {
      this.#pieces?.clear();
    } else if (this.#pieces && (hasMoved || isCarried || this.#pieces.hasChanged)) {
      this.#pieces.place(hasMoved || isCarried);
      changed = isCarried ? changed : this;
    }
    this.#isPresent = isPresent;
    let below: Watch | undefined;
    for (let index = 0; index < this.#children.length; index++) {
      below = this.#children[index].follow(isPresent, hasMoved || isCarried) ?? below;
    }
    return changed ?? below;
  }

  /** For ground that stays where it is: follows it only out of the scene, and back. */
  followPresence(): void {
    if (this.#isStillThere() !== this.#isPresent) this.follow();
  }

  /** Stops watching `object` and all under it, if it is below this. */
  prune(object: Object3D): void {
    for (const child of this.#children) {
      if (child.object === object) child.clear();
      else child.prune(object);
    }
    if (this.#children.some((child) => child.isEmpty)) this.#children = this.#children.filter((child) => !child.isEmpty);
  }

  clear(): void {
    this.#pieces?.clear();
    for (const child of this.#children) child.clear();
    [this.#pieces, this.#children] = [undefined, []];
  }

  /** Ground need never be in a scene. It is gone once it has been taken out of one, or from its parent. */
  #isStillThere(): boolean {
    const inScene = isInScene(this.object);
    this.#hasBeenInScene ||= inScene;
    this.#hasHadParent ||= this.object.parent !== null;
    return this.#hasBeenInScene ? inScene : this.object.parent !== null || !this.#hasHadParent;
  }

  /** The matrix to watch, for an object whose position, quaternion and scale do not tell all. */
  #matrix(): readonly number[] | undefined {
    const { object } = this;
    if (object.parent !== this.#above) object.updateWorldMatrix(true, false);
    if (object.parent !== this.#above || !object.matrixWorldAutoUpdate) return object.matrixWorld.elements;
    return object.matrixAutoUpdate ? undefined : object.matrix.elements;
  }

  #hasMoved(): boolean {
    if (this.object.parent !== this.#parent) return true;
    const seen = this.#seen;
    const matrix = this.#matrix();
    if (matrix) {
      for (let index = 0; index < 16; index++) if (matrix[index] !== seen[index]) return true;
      return false;
    }
    const { position, quaternion, scale } = this.object;
    return (
      position.x !== seen[0] || position.y !== seen[1] || position.z !== seen[2] ||
      quaternion.x !== seen[3] || quaternion.y !== seen[4] || quaternion.z !== seen[5] || quaternion.w !== seen[6] ||
      scale.x !== seen[7] || scale.y !== seen[8] || scale.z !== seen[9]
    );
  }

  #note(): void {
    const { object } = this;
    const seen = this.#seen;
    this.#parent = object.parent;
    object.matrixWorldNeedsUpdate = true;
    object.updateWorldMatrix(object.parent !== this.#above, false);
    const matrix = this.#matrix();
    if (matrix) return seen.set(matrix);
    const { position, quaternion, scale } = object;
    seen[0] = position.x;
    seen[1] = position.y;
    seen[2] = position.z;
    seen[3] = quaternion.x;
    seen[4] = quaternion.y;
    seen[5] = quaternion.z;
    seen[6] = quaternion.w;
    seen[7] = scale.x;
    seen[8] = scale.y;
    seen[9] = scale.z;
  }
}

function isInScene(object: Object3D): boolean {
  let top = object;
  while (top.parent) top = top.parent;
  return "isScene" in top;
}
