import type * as wasm from "./generated/surefoot.js";
import { f32, f64, type Quat, UNTURNED, type Vec3, type WorldTransform } from "./math.js";

/** A goal in the world for a hand, or any other joint from the pelvis down. */
export interface Effector {
  /** An index into the body's joints. */
  joint: number;
  /** Where it should be. */
  position: Vec3;
  /** Without it the joint is free to turn. */
  rotation?: Quat;
  /** From 0 to 1, the default. Fade a goal in and out by it. */
  weight?: number;
}

/** One frame's news from the host. Only the root is needed. */
export interface Input {
  /** The model's transform in the world, on the ground under the character. The library never moves it. */
  root: WorldTransform;
  /** Metres in the world for each unit of the model, as one number or one for each axis. The default is 1. */
  scale?: number | Vec3;
  /** The way up for this character. The default is +Y. */
  up?: Vec3;
  /** The root's velocity in metres a second, leaving out that of any platform. By default it is worked out. */
  velocity?: Vec3;
  /** The acceleration that the player asks for, in metres a second squared. */
  acceleration?: Vec3;
  /** The velocity that the player asks for, in metres a second. */
  wishedVelocity?: Vec3;
  /** The direction that the root is turning to face. */
  wishedFacing?: Vec3;
  /** The share of `motion.leash` that the body has, from 0, bolted to the root, to the default of 1. */
  leash?: number;
  /** The rate at which the corrected animation plays, for a host that follows the suited one. The default is 1. */
  playRate?: number;
  /** Whether the controller is on the ground. By default it is worked out. */
  grounded?: boolean;
  /** Whether the player asks to sprint. */
  sprint?: boolean;
  /** From 0, upright and the default, to 1, a deep crouch. */
  crouch?: number;
  /** A point in the world for the head to turn to. */
  lookAt?: Vec3;
  /** Up to eight goals, for hands or other joints. */
  effectors?: readonly Effector[];
  /** Starts afresh with the feet in place, as after a teleport or a ragdoll. */
  reset?: boolean;
  /** How much the feet and hips adapt to the ground, from 0 to the default of 1. */
  weight?: number;
  /** The same for each leg. The two multiply. */
  legWeights?: readonly number[];
  /** Whether each foot of an animated pose bears weight. By default it is worked out. */
  contacts?: readonly boolean[];
  /** Makes the legs step procedurally under whatever pose or clip is playing. */
  stepping?: boolean;
}

/** @internal */
export function sendInput(input: Input, cue: wasm.Cue): wasm.Cue {
  const { position, rotation = UNTURNED } = input.root;
  const { scale = 1 } = input;
  cue.begin(f64(position), f32(rotation), f32(typeof scale === "number" ? [scale, scale, scale] : scale), input.crouch ?? 0, input.weight ?? 1);
  cue.switches(input.grounded, input.sprint ?? false, input.stepping ?? false, input.reset ?? false);
  if (input.up) cue.up(f32(input.up));
  if (input.velocity) cue.velocity(f32(input.velocity));
  if (input.acceleration) cue.acceleration(f32(input.acceleration));
  if (input.wishedVelocity) cue.wished_velocity(f32(input.wishedVelocity));
  if (input.wishedFacing) cue.wished_facing(f32(input.wishedFacing));
  if (input.leash !== undefined) cue.leash(input.leash);
  if (input.playRate !== undefined) cue.play_rate(input.playRate);
  if (input.lookAt) cue.look_at(f64(input.lookAt));
  input.legWeights?.forEach((weight) => cue.leg_weight(weight));
  input.contacts?.forEach((contact) => cue.contact(contact));
  for (const goal of input.effectors ?? []) {
    cue.effector(goal.joint, f64(goal.position), goal.rotation && f32(goal.rotation), goal.weight ?? 1);
  }
  return cue;
}
