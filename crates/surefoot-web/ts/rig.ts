import { type Body, sendBody } from "./body.js";
import { type Animation, sendAnimations } from "./clips.js";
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
  /** Which of its pair it is. */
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
  /** Which of its pair it is. */
  readonly side: Side;
  /** The top of the upper arm. */
  readonly shoulder: number;
  /** The top of the forearm. */
  readonly elbow: number | undefined;
  /** The joint that carries the hand, and that an effector for a hand names. */
  readonly wrist: number | undefined;
}

/** Which joint is which, by index. */
export interface Anatomy {
  /** A unit vector, in the model's axes. */
  readonly up: Vec3;
  /** The way it faces, in the model's axes. */
  readonly forward: Vec3;
  /** The joint that carries the legs and the spine. */
  readonly pelvis: number;
  /** Left then right, pair by pair from the front. */
  readonly legs: readonly Leg[];
  /** From the joint above the pelvis to the chest. */
  readonly spine: readonly number[];
  /** The joints between the chest and the head. */
  readonly neck: readonly number[];
  /** The joint that `lookAt` turns. */
  readonly head: number | undefined;
  /** Left then right. */
  readonly arms: readonly Arm[];
  /** Each tail's joints, from its root outward. */
  readonly tails: readonly (readonly number[])[];
  /** Each spread wing's joints along its leading edge, from the shoulder outward. */
  readonly wings: readonly (readonly number[])[];
  /** Guesses that may be wrong, each as a sentence that names the setting which would decide it. */
  readonly doubts: readonly string[];
}

/** None of these is needed. */
export interface RigOptions {
  /** Its `rig.` keys overrule what would be found. */
  settings?: Settings;
  /** Those that the body came with. They show which chains are legs, and which way it walks. */
  animations?: readonly Animation[];
}

/** A body whose legs have been found and measured. Any number of characters can share one. */
export class Rig {
  /** What was found. */
  readonly anatomy: Anatomy;
  /** The mean length from hip to ankle, in the model's units. */
  readonly legLength: number;
  /** The rotation that stands the model up along +Y and faces it along +Z. */
  readonly facingCorrection: Quat;
  /** @internal */
  readonly handle: Handle<wasm.Rig>;

  /** It throws if the body has no legs. */
  constructor(body: Body, { settings = new Settings(), animations = [] }: RigOptions = {}) {
    requireInit();
    const rig = borrowing(sendBody(body), (sent) => new wasm.Rig(sent, sendAnimations(animations), settings.inner));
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
