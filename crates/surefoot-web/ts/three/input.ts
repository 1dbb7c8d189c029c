import { type Object3D, type Quaternion, Vector3 } from "three";
import type { Effector, Input } from "../index.js";
import { placementOf } from "./placement.js";

/** The most by which a character's scale may differ between axes, as a share of it. */
const UNEVEN = 0.01;

/** A goal in the world for a hand, or any other joint from the pelvis down. */
export interface SurefootEffector {
  joint: Object3D;
  position: Vector3;
  /** Without it the joint is free to turn. */
  rotation?: Quaternion;
  /** From 0 to 1, the default. Fade a goal in and out by it. */
  weight?: number;
}

type Plain = "grounded" | "sprint" | "crouch" | "weight" | "legWeights" | "contacts" | "stepping" | "reset";

/** What the game knows and the character would otherwise work out or assume. None of it is needed. */
export interface SurefootInput extends Pick<Input, Plain> {
  /** The way up for this character. The default is +Y. */
  up?: Vector3;
  /** The root's velocity in the world's axes, leaving out that of any platform that carries it. */
  velocity?: Vector3;
  /** The acceleration that the player asks for. */
  acceleration?: Vector3;
  /** A point in the world for the head to turn to. */
  lookAt?: Vector3;
  /** Up to eight. */
  effectors?: readonly SurefootEffector[];
}

const scale = new Vector3();

/** @internal */
export function inputOf(given: SurefootInput, model: Object3D, nodes: readonly Object3D[]): Input {
  const root = placementOf(model, scale);
  if (Math.min(scale.x, scale.y, scale.z) < (1 - UNEVEN) * Math.max(scale.x, scale.y, scale.z)) {
    throw new Error(`the model's scale is ${scale.toArray().join(", ")}, and must be positive and the same on every axis`);
  }
  return {
    ...given,
    root,
    scale: scale.x,
    up: given.up?.toArray(),
    velocity: given.velocity?.toArray(),
    acceleration: given.acceleration?.toArray(),
    lookAt: given.lookAt?.toArray(),
    effectors: given.effectors?.map((effector) => effectorOf(effector, nodes)),
  };
}

function effectorOf({ joint, position, rotation, weight }: SurefootEffector, nodes: readonly Object3D[]): Effector {
  if (!nodes.includes(joint)) throw new Error(`an effector's joint, "${joint?.name}", is not one of the character's`);
  return { joint: nodes.indexOf(joint), position: position.toArray(), rotation: rotation?.toArray(), weight };
}
