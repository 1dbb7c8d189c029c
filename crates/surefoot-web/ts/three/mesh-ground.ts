import { type Object3D, Vector3 } from "three";
import * as wasm from "../generated/surefoot.js";
import { Handle } from "../handle.js";
import type { Hit } from "../index.js";
import { requireInit } from "../init.js";
import { f32, f64 } from "../math.js";
import type { GroundHit, GroundProbe } from "./callback-ground.js";
import { Pieces, type Shapes, Surfaces } from "./pieces.js";
import { walkers, Watch } from "./watch.js";

/** How an object is made ground. */
export interface MeshGroundOptions {
  /**
   * Leaves all its meshes where they are now, and has footsteps name the object. By default each mesh is followed as it
   * moves, which costs a little once a frame, and on every `cast`.
   */
  fixed?: boolean;
}

/**
 * Ground made of a scene's meshes, with no physics engine. Any number of characters can share one.
 *
 * It is what is drawn: each instance, the draw range, and the finest level of an `LOD`. Hidden meshes count. Skinned
 * meshes do not, nor does a character inside what is added, nor anything under an object whose `userData.notGround` is true.
 * A mesh that is taken out of the scene is no ground until it is put back.
 * The triangles are copied, so add an object again after editing its vertices or giving it new children.
 */
export class MeshGround {
  readonly #surfaces: Surfaces;
  #added: { watch: Watch; fixed: boolean }[] = [];
  /** It counts the times that the characters have had all the meshes followed. */
  #round = 0;
  /** Something that had changed at the last look. */
  #restless: Watch | undefined;

  /** Adds each object, as {@link add} does with no options. */
  constructor(...objects: Object3D[]) {
    requireInit();
    this.#surfaces = new Surfaces(new Handle("MeshGround", new wasm.Meshes()));
    for (const object of objects) this.add(object);
  }

  /** Adds an object and all under it. */
  add(object: Object3D, { fixed = false }: MeshGroundOptions = {}): this {
    if (!object?.isObject3D) throw new Error("ground must be an Object3D, such as a glTF's `scene`");
    const shapes: Shapes = new WeakMap();
    const watch = new Watch(object, (mesh) => new Pieces(mesh, fixed ? object : mesh, this.#surfaces, shapes));
    if (watch.isEmpty || object.userData.notGround) throw new Error(`"${object.name}" has no meshes that can be ground`);
    try {
      watch.follow();
    } catch (error) {
      watch.clear();
      throw error;
    }
    this.remove(object);
    this.#added.push({ watch, fixed });
    this.meshes.tidy();
    return this;
  }

  /** Takes away an object that was added, or any part of one. Feet that stand on it let go. */
  remove(object: Object3D): this {
    for (const { watch } of this.#added) {
      if (watch.object === object) watch.clear();
      else watch.prune(object);
    }
    this.#added = this.#added.filter(({ watch }) => !watch.isEmpty);
    this.#restless = undefined;
    return this;
  }

  /** The first thing that a probe meets. A simple controller needs no more than this. */
  cast({ ray, length, radius = 0 }: Omit<GroundProbe, "radius"> & { radius?: number }): GroundHit<Vector3> | undefined {
    const hit = this.refreshed().cast(f64(ray.origin.toArray()), f32(ray.direction.toArray()), length, radius) as Hit | undefined;
    if (!hit) return undefined;
    const surface = hit.surface === undefined ? undefined : this.objectOf(hit.surface);
    return { point: new Vector3(...hit.point), normal: new Vector3(...hit.normal), surface };
  }

  /** Frees its memory now. */
  dispose(): void {
    this.#surfaces.meshes.free();
    [this.#added, this.#restless] = [[], undefined];
    this.#surfaces.objects.clear();
  }

  /** @internal */
  get meshes(): wasm.Meshes {
    return this.#surfaces.meshes.value;
  }

  /** @internal Follows every mesh. */
  refreshed(): wasm.Meshes {
    let restless: Watch | undefined;
    for (const { watch, fixed } of this.#added) {
      if (fixed) watch.followPresence();
      else restless = watch.follow() ?? restless;
    }
    this.#restless = restless ?? this.#restless;
    this.meshes.tidy();
    return this.meshes;
  }

  /**
   * Follows the meshes once for all the characters of a frame. A frame is new when one that was updated in this `round`
   * comes again, or when what moved last has moved on. It gives the round that this update is in.
   * @internal
   */
  refreshAfter(round: number): number {
    if (round >= this.#round || this.#restless?.hasChanged) {
      this.#restless = undefined;
      this.refreshed();
      this.#round++;
    }
    return this.#round;
  }

  /**
   * Leaves a character's own rigid meshes out, now and when more is added.
   * @internal
   */
  leaveOut(model: Object3D): void {
    walkers.add(model);
    for (const { watch } of this.#added) watch.prune(model);
  }

  /** @internal */
  objectOf(surface: number): Object3D | undefined {
    return this.#surfaces.objects.get(surface);
  }
}
