import { type Object3D, Ray, type Vector3Like } from "three";
import type { Ground, Hit, Probe, WorldTransform } from "../index.js";
import { placementOf } from "./placement.js";

/** A question about the world. */
export interface GroundProbe {
  /** It is reused, so copy it to keep it. */
  ray: Ray;
  /** How far the ray goes, in metres. */
  length: number;
  /** The radius of a sphere to sweep along it. It is 0 unless `feet.probe_radius` is set. */
  radius: number;
}

/** The first thing that a probe met. */
export interface GroundHit<V extends Vector3Like = Vector3Like> {
  /** In the world. */
  point: V;
  /** A unit vector in the world. That of a `Raycaster` is in the object's own space, and must be turned. */
  normal: V;
  /** What was hit. Feet that stand on it follow it, and footsteps name it. */
  surface?: Object3D;
}

/** Your own casts, such as a physics engine's. They must leave out the character itself. */
export type GroundCallback = (probe: GroundProbe) => GroundHit | null | undefined;

/** Beyond this many, surfaces that have been collected are forgotten. */
const TIDY_AT = 256;

/** @internal */
export class CallbackGround implements Ground {
  readonly #callback: GroundCallback;
  readonly #ray = new Ray();
  readonly #met = new Map<number, { object: WeakRef<Object3D>; hadParent: boolean }>();

  constructor(callback: GroundCallback) {
    this.#callback = callback;
  }

  objectOf(surface: number): Object3D | undefined {
    return this.#met.get(surface)?.object.deref();
  }

  cast({ origin, direction, length, radius }: Probe): Hit | undefined {
    this.#ray.origin.fromArray(origin);
    this.#ray.direction.fromArray(direction);
    const hit = this.#callback({ ray: this.#ray, length, radius });
    if (!hit) return undefined;
    const { point, normal, surface } = hit;
    if (typeof point?.x !== "number" || typeof normal?.x !== "number") {
      throw new Error("the ground callback must give a `point` and a `normal` with x, y and z, or nothing");
    }
    if (surface && !this.#met.has(surface.id)) this.#meet(surface);
    return { point: [point.x, point.y, point.z], normal: [normal.x, normal.y, normal.z], surface: surface?.id };
  }

  surfaceTransform(surface: number): WorldTransform | undefined {
    const object = this.objectOf(surface);
    const isGone = !object || (!object.parent && this.#met.get(surface)?.hadParent);
    return isGone ? undefined : placementOf(object);
  }

  #meet(object: Object3D): void {
    if (!object.isObject3D) throw new Error("a hit's `surface` must be an Object3D");
    if (this.#met.size >= TIDY_AT) {
      for (const surface of this.#met.keys()) if (!this.objectOf(surface)) this.#met.delete(surface);
    }
    this.#met.set(object.id, { object: new WeakRef(object), hadParent: object.parent !== null });
  }
}
