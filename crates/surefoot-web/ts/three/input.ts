import type { Object3D, Quaternion, Vector3 } from "three";
import type { Input } from "../index.js";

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

/** A point in the world for an axis of a joint to point at. It fades in and out by itself. */
export interface SurefootAim {
  /** What is aimed at. */
  point: Vector3;
  /** One of `Surefoot.joints` in the upper body, such as the hand that holds a gun. */
  joint: Object3D;
  /** The way that the barrel points, in that joint's space. */
  axis: Vector3;
}

/** A hand that follows another joint. It fades in and out by itself. */
export interface SurefootGrip {
  /** The wrist that follows. */
  hand: Object3D;
  /** One of `Surefoot.joints`, which it follows. */
  joint: Object3D;
  /** Where the wrist should be, in that joint's space. */
  position: Vector3;
  /** Its rotation from that joint. Without one it goes with its forearm. */
  rotation?: Quaternion;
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
  /** What the spine points a joint at. */
  aim?: SurefootAim;
  /** Keeps a hand on another joint. */
  grip?: SurefootGrip;
  /** Up to eight goals, for hands or other joints. */
  effectors?: readonly SurefootEffector[];
}
