import { type Object3D, type Quaternion, Vector3 } from "three";
import type { Effector, Input } from "../index.js";
import { placementOf } from "./placement.js";

/** A goal in the world for a hand, or any other joint from the pelvis down. */
export interface SurefootEffector {
  /** One of `Surefoot.joints`. */
  joint: Object3D;
  /** Where it should be. */
  position: Vector3;
  /** Without it the joint is free to turn. */
  rotation?: Quaternion;
  /** From 0 to 1, the default. Fade a goal in and out by it. */
  weight?: number;
}

type Plain = "grounded" | "sprint" | "crouch" | "weight" | "legWeights" | "contacts" | "stepping" | "reset" | "leash";

/** What the game knows and the character would otherwise work out or assume. None of it is needed. */
export interface SurefootInput extends Pick<Input, Plain | "playRate"> {
  /** The way up for this character. The default is +Y. */
  up?: Vector3;
  /** The root's velocity in metres a second, leaving out that of any platform. By default it is worked out. */
  velocity?: Vector3;
  /** The acceleration that the player asks for, in metres a second squared. */
  acceleration?: Vector3;
  /** The velocity that the player asks for, in metres a second. */
  wishedVelocity?: Vector3;
  /** The direction that the root is turning to face. */
  wishedFacing?: Vector3;
  /** A point in the world for the head to turn to. */
  lookAt?: Vector3;
  /** Up to eight goals, for hands or other joints. */
  effectors?: readonly SurefootEffector[];
}

const scale = new Vector3();

/** @internal */
export function inputOf(given: SurefootInput, model: Object3D, nodes: readonly Object3D[]): Input {
  const root = placementOf(model, scale);
  return {
    ...given,
    root,
    scale: scale.toArray(),
    up: given.up?.toArray(),
    velocity: given.velocity?.toArray(),
    acceleration: given.acceleration?.toArray(),
    wishedVelocity: given.wishedVelocity?.toArray(),
    wishedFacing: given.wishedFacing?.toArray(),
    lookAt: given.lookAt?.toArray(),
    effectors: given.effectors?.map((effector) => effectorOf(effector, nodes)),
  };
}

function effectorOf({ joint, position, rotation, weight }: SurefootEffector, nodes: readonly Object3D[]): Effector {
  if (!nodes.includes(joint)) throw new Error(`an effector's joint, "${joint?.name}", is not one of the character's`);
  return { joint: nodes.indexOf(joint), position: position.toArray(), rotation: rotation?.toArray(), weight };
}
