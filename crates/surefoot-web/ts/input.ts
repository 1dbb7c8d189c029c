import { type Quat, UNTURNED, type Vec3, type WorldTransform } from "./math.js";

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

/** A point in the world for an axis of a joint to point at. It fades in and out by itself. */
export interface Aim {
  /** What is aimed at. */
  point: Vec3;
  /** An index into the body's joints: one of the upper body, such as the hand that holds a gun. */
  joint: number;
  /** The way that the barrel points, in that joint's space. */
  axis: Vec3;
}

/** A hand that follows another joint. It fades in and out by itself. */
export interface Grip {
  /** The wrist that follows, as an index into the body's joints. */
  hand: number;
  /** What it follows. */
  joint: number;
  /** Where the wrist should be, in that joint's space. */
  position: Vec3;
  /** Its rotation from that joint. Without one it goes with its forearm. */
  rotation?: Quat;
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
  /** What the spine points a joint at. */
  aim?: Aim;
  /** Keeps a hand on another joint. */
  grip?: Grip;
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

/** An array, or an engine's own vector or quaternion. */
type Parts = Vec3 | Quat | { readonly x: number; readonly y: number; readonly z: number; readonly w?: number };

type Loose<T> = { readonly [Key in keyof T]: NonNullable<T[Key]> extends Vec3 | Quat ? Parts : T[Key] };

/** @internal An input whose vectors may be an engine's own, and whose root and joints are given apart. */
export interface LooseInput<J> extends Loose<Omit<Input, "root" | "scale" | "effectors" | "aim" | "grip">> {
  readonly aim?: Loose<Omit<Aim, "joint">> & { readonly joint: J };
  readonly grip?: Loose<Omit<Grip, "hand" | "joint">> & { readonly hand: J; readonly joint: J };
  readonly effectors?: readonly (Loose<Omit<Effector, "joint">> & { readonly joint: J })[];
}

/** @internal */
export interface Root {
  readonly position: Parts;
  readonly rotation?: Parts;
  readonly scale: Parts;
}

const NONE: readonly never[] = [];

/** @internal Writes an input from the index `at` on, in the order in which `src/cue.rs` reads it. It makes no garbage. */
export function sendInput<J>(cue: Float64Array, at: number, root: Root, input: LooseInput<J>, indexOf: (joint: J) => number): void {
  at = put(cue, at, "position", root.position, 3);
  at = put(cue, at, "rotation", root.rotation ?? UNTURNED, 4);
  at = put(cue, at, "scale", root.scale, 3);
  cue[at++] = input.crouch ?? 0;
  cue[at++] = input.weight ?? 1;
  cue[at++] = input.leash ?? 1;
  cue[at++] = input.playRate ?? 1;
  cue[at++] = input.sprint ? 1 : 0;
  cue[at++] = input.stepping ? 1 : 0;
  cue[at++] = input.reset ? 1 : 0;
  const grounded = input.grounded ?? undefined;
  cue[at++] = grounded === undefined ? 0 : 1;
  if (grounded !== undefined) cue[at++] = grounded ? 1 : 0;
  at = putOptional(cue, at, "up", input.up, 3);
  at = putOptional(cue, at, "velocity", input.velocity, 3);
  at = putOptional(cue, at, "acceleration", input.acceleration, 3);
  at = putOptional(cue, at, "wishedVelocity", input.wishedVelocity, 3);
  at = putOptional(cue, at, "wishedFacing", input.wishedFacing, 3);
  at = putOptional(cue, at, "lookAt", input.lookAt, 3);
  const { aim, grip } = input;
  cue[at++] = aim ? 1 : 0;
  if (aim) {
    at = put(cue, at, "point", aim.point, 3);
    cue[at++] = indexOf(aim.joint);
    at = put(cue, at, "axis", aim.axis, 3);
  }
  cue[at++] = grip ? 1 : 0;
  if (grip) {
    cue[at++] = indexOf(grip.hand);
    cue[at++] = indexOf(grip.joint);
    at = put(cue, at, "position", grip.position, 3);
    at = putOptional(cue, at, "rotation", grip.rotation, 4);
  }

  const effectors = input.effectors ?? NONE;
  const legWeights = input.legWeights ?? NONE;
  const contacts = input.contacts ?? NONE;
  cue[at++] = effectors.length;
  cue[at++] = legWeights.length;
  cue[at++] = contacts.length;
  for (const effector of effectors) {
    cue[at++] = indexOf(effector.joint);
    at = put(cue, at, "position", effector.position, 3);
    cue[at++] = effector.weight ?? 1;
    at = putOptional(cue, at, "rotation", effector.rotation, 4);
  }
  for (const weight of legWeights) cue[at++] = weight;
  for (const contact of contacts) cue[at++] = contact ? 1 : 0;
}

function putOptional(cue: Float64Array, at: number, name: string, parts: Parts | undefined, count: number): number {
  cue[at] = parts ? 1 : 0;
  return parts ? put(cue, at + 1, name, parts, count) : at + 1;
}

function put(cue: Float64Array, at: number, name: string, parts: Parts, count: number): number {
  if ("x" in parts) {
    cue[at] = parts.x;
    cue[at + 1] = parts.y;
    cue[at + 2] = parts.z;
    if (count === 4) cue[at + 3] = parts.w as number;
  } else {
    if (parts.length !== count) throw new Error(`\`${name}\` must have ${count} numbers, not ${parts.length}`);
    for (let part = 0; part < count; part++) cue[at + part] = parts[part];
  }
  return at + count;
}
