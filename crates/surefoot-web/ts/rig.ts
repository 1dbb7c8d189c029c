import { type Body, sendBody } from "./body.js";
import * as wasm from "./generated/surefoot.js";
import { borrowing, Handle } from "./handle.js";
import { requireInit } from "./init.js";
import type { Quat, Vec3 } from "./math.js";
import { Settings } from "./settings.js";

/** The numbers that each joint has in a pose: 3 of translation, 4 of rotation and 3 of scale, relative to its parent. */
export const POSE_STRIDE = 10;

/** The character's own left or right. */
export type Side = "left" | "right";

/** The joints of one leg. */
export interface Leg {
  readonly side: Side;
  /** The joints that bend, from the hip down. */
  readonly joints: readonly number[];
  /** The ankle. */
  readonly foot: number;
  /** The joint that carries the toes. */
  readonly ball: number | undefined;
}

/** The joints of one arm. */
export interface Arm {
  readonly side: Side;
  readonly shoulder: number;
  readonly elbow: number | undefined;
  readonly wrist: number | undefined;
}

/** Which joint is which, by index. */
export interface Anatomy {
  /** In the model's axes. */
  readonly up: Vec3;
  /** In the model's axes. */
  readonly forward: Vec3;
  readonly pelvis: number;
  /** Left then right, pair by pair from the front. */
  readonly legs: readonly Leg[];
  readonly spine: readonly number[];
  readonly neck: readonly number[];
  readonly head: number | undefined;
  readonly arms: readonly Arm[];
  readonly tails: readonly (readonly number[])[];
  /** Guesses that may be wrong, each as a sentence that names the setting which would decide it. */
  readonly doubts: readonly string[];
}

/** A body whose legs have been found and measured. Any number of characters can share one. */
export class Rig {
  readonly anatomy: Anatomy;
  /** The mean length from hip to ankle, in the model's units. */
  readonly legLength: number;
  /** The rotation that stands the model up along +Y and faces it along +Z. */
  readonly facingCorrection: Quat;
  /** @internal */
  readonly handle: Handle<wasm.Rig>;

  /** The `rig.` keys of `settings` overrule what would be found. It throws if the body has no legs. */
  constructor(body: Body, settings: Settings = new Settings()) {
    requireInit();
    const rig = borrowing(sendBody(body), (sent) => new wasm.Rig(sent, settings.inner));
    this.handle = new Handle("Rig", rig);
    this.anatomy = rig.anatomy() as Anatomy;
    this.legLength = rig.leg_length();
    this.facingCorrection = rig.facing_correction() as Quat;
  }

  /** A new pose for a character to write into: {@link POSE_STRIDE} numbers for each joint. */
  restPose(): Float32Array {
    return this.handle.value.rest_pose();
  }

  /** Frees it now. Whatever was made from it goes on working. */
  dispose(): void {
    this.handle.free();
  }
}
