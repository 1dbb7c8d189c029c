import * as wasm from "./generated/surefoot.js";
import { Handle } from "./handle.js";
import { requireInit } from "./init.js";
import { f32, f64, indices, type Numbers, UNTURNED, type Vec3, type WorldTransform } from "./math.js";

/** A ray or a swept sphere, in the world. */
export interface Probe {
  /** Where the ray, or the sphere's centre, starts. */
  origin: Vec3;
  /** A unit vector. */
  direction: Vec3;
  /** How far it travels, in metres. */
  length: number;
  /** The sphere's, in metres. It is 0, for a ray, unless `feet.probe_radius` is set. */
  radius: number;
}

/** Where a probe met the ground, in the world. */
export interface Hit {
  /** The point of contact, on the surface. */
  point: Vec3;
  /** A unit vector, on the side that the probe came from. */
  normal: Vec3;
  /** Your name for what was hit: a whole number from 0. Ground that never moves needs none. */
  surface?: number;
}

/** Answers the character's questions about the world. Implement it over your physics engine's casts. */
export interface Ground {
  /** The first thing that the probe meets, if any. */
  cast(probe: Probe): Hit | null | undefined;
  /** Where a surface is now, or nothing if it is gone. Feet that stand on it follow it. By default nothing moves. */
  surfaceTransform?(surface: number): WorldTransform | null | undefined;
}

/** None of these is needed. */
export interface TrianglesOptions {
  /** A name by which they can be moved and removed: a whole number from 0. Without one they stay where they are. */
  surface?: number;
}

/** Planes and triangles as one ground, some of them moving. Its casts never leave WebAssembly. */
export class GroundGroup implements Ground {
  /** @internal */
  readonly handle: Handle<wasm.Surfaces>;

  /** It starts empty. */
  constructor() {
    requireInit();
    this.handle = new Handle("GroundGroup", new wasm.Surfaces());
  }

  /** Adds an endless plane. By default it is the floor at a height of 0. */
  addPlane(point: Vec3 = [0, 0, 0], normal: Vec3 = [0, 1, 0]): this {
    this.handle.value.add_plane(f64(point), f32(normal));
    return this;
  }

  /**
   * Adds triangles, which have two sides.
   *
   * @param points Three numbers for each.
   * @param triangles Three indices into `points` for each.
   */
  addTriangles(points: Numbers, triangles: Numbers, { surface }: TrianglesOptions = {}): this {
    const name = surface === undefined ? undefined : checked(surface);
    this.handle.value.add_triangles(name, f64(points), indices("triangles", triangles, Uint32Array));
    return this;
  }

  /** Moves a surface. Feet that stand on it go with it. */
  setTransform(surface: number, { position, rotation = UNTURNED }: WorldTransform): void {
    this.handle.value.set_transform(checked(surface), f64([...position, ...rotation]));
  }

  /** Takes a surface away. Feet that stand on it let go. */
  remove(surface: number): void {
    this.handle.value.remove(checked(surface));
  }

  /** The first thing that the probe meets, if any. */
  cast({ origin, direction, length, radius }: Probe): Hit | undefined {
    return this.handle.value.cast(f64(origin), f32(direction), length, radius) as Hit | undefined;
  }

  /** Where a surface is now, or nothing if it is gone. */
  surfaceTransform(surface: number): WorldTransform | undefined {
    return this.handle.value.surface_transform(checked(surface)) as WorldTransform | undefined;
  }

  /** Frees it now. */
  dispose(): void {
    this.handle.free();
  }
}

/** @internal Puts WebAssembly's questions to a host's ground, and keeps what that throws from unwinding through it. */
export class Caster {
  readonly #ground: Ground;
  #answer: number[] = [];
  #thrown: { error: unknown } | undefined;

  constructor(ground: Ground) {
    if (typeof ground?.cast !== "function") throw new Error("the ground must have a `cast` method");
    this.#ground = ground;
  }

  cast([x, y, z, i, j, k, length, radius]: Float64Array): boolean {
    return this.#ask(() => {
      const hit = this.#ground.cast({ origin: [x, y, z], direction: [i, j, k], length, radius });
      if (!hit) return undefined;
      const surface = hit.surface === undefined ? -1 : checked(hit.surface);
      return [...sized("a hit's `point`", hit.point, 3), ...sized("a hit's `normal`", hit.normal, 3), surface];
    });
  }

  locate(surface: number): boolean {
    return this.#ask(() => {
      if (!this.#ground.surfaceTransform) return [0, 0, 0, ...UNTURNED];
      const place = this.#ground.surfaceTransform(surface);
      if (!place) return undefined;
      const { position, rotation = UNTURNED } = place;
      return [...sized("a surface's `position`", position, 3), ...sized("a surface's `rotation`", rotation, 4)];
    });
  }

  answer(numbers: Float64Array): void {
    numbers.set(this.#answer);
  }

  rethrow(): void {
    if (this.#thrown) throw this.#thrown.error;
  }

  #ask(question: () => number[] | undefined): boolean {
    try {
      this.#answer = (this.#thrown ? undefined : question()) ?? [];
      return this.#answer.length > 0;
    } catch (error) {
      this.#thrown = { error };
      return false;
    }
  }
}

function checked(surface: number): number {
  if (Number.isSafeInteger(surface) && surface >= 0) return surface;
  throw new Error(`a surface must be named by a whole number from 0, not ${String(surface)}`);
}

function sized(what: string, numbers: readonly number[] | undefined, count: number): readonly number[] {
  if (numbers?.length === count && numbers.every((part) => typeof part === "number")) return numbers;
  throw new Error(`${what} must be an array of ${count} numbers`);
}
