/** `[x, y, z]`. */
export type Vec3 = readonly [number, number, number];

/** A unit quaternion, `[x, y, z, w]`. */
export type Quat = readonly [number, number, number, number];

/** An array or a typed array. */
export type Numbers = ArrayLike<number>;

/** A place in the world. */
export interface WorldTransform {
  /** Metres. */
  position: Vec3;
  /** By default it is not turned. */
  rotation?: Quat;
}

/** @internal */
export const UNTURNED: Quat = [0, 0, 0, 1];

// The generated calls copy from any array, though their types ask for typed ones.
/** @internal */
export const f32 = (numbers: Numbers): Float32Array => numbers as Float32Array;
/** @internal */
export const f64 = (numbers: Numbers): Float64Array => numbers as Float64Array;

/** @internal A typed array would wrap an index that is out of its range, or round it. */
export function indices<T extends Uint16Array | Uint32Array>(name: string, given: Numbers, kind: new (from: Numbers) => T): T {
  const whole = new kind(given);
  const misfit = whole.findIndex((index, at) => index !== given[at]);
  if (misfit >= 0) throw new Error(`\`${name}\` holds ${given[misfit]}, which is not an index`);
  return whole;
}
