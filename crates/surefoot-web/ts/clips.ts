import { type Body, sendBody } from "./body.js";
import * as wasm from "./generated/surefoot.js";
import { borrowing, filling, Handle } from "./handle.js";
import { f32, type Numbers } from "./math.js";
import type { Rig } from "./rig.js";

/** The keys of one property of one joint, as in glTF. */
export interface Track {
  joint: number;
  property: "translation" | "rotation" | "scale";
  /** The default is `"linear"`. */
  interpolation?: "step" | "linear" | "cubic-spline";
  /** Seconds. */
  times: Numbers;
  values: Numbers;
}

/** Keyed motion of a body. */
export interface Animation {
  name: string;
  tracks: readonly Track[];
}

/** Animations from another file. They are matched by name if `body` is the same rig, and retargeted if not. */
export interface ForeignAnimations {
  body: Body;
  animations: readonly Animation[];
}

/** What a clip does in the standard graph. */
export type Role =
  | "idle"
  | "idle_variation"
  | "walk"
  | "run"
  | "sprint"
  | "crouch_idle"
  | "crouch_walk"
  | "jump"
  | "fall"
  | "land";

/** What was found in an animation. */
export interface ClipInfo {
  readonly name: string;
  /** Most of a large set have none. */
  readonly role: Role | undefined;
  readonly duration: number;
  readonly isLooping: boolean;
  readonly hasRootMotion: boolean;
  /** The speed at which its feet do not slide, in the model's units a second. */
  readonly groundSpeed: number;
  /** The yaw from the way the rig faces to the way it travels: a quarter turn is to its left. */
  readonly groundDirection: number;
  /** Why it cannot be played. A nameless rest pose then keeps its place. */
  readonly fault: string | undefined;
}

/** Animations that have been analysed for a rig: their contacts, speeds and roles. */
export class Clips {
  /** One for each animation, in order: the rig's own, then the foreign ones. */
  readonly found: readonly ClipInfo[];
  /** Whether there is a walk or a run among them. */
  readonly canTravel: boolean;
  /** @internal */
  readonly handle: Handle<wasm.Clips>;

  constructor(rig: Rig, own: readonly Animation[], foreign: readonly ForeignAnimations[] = []) {
    const clips = filling(new wasm.Clips(rig.handle.value), (set) => {
      set.add_own(sendAnimations(own));
      for (const { body, animations } of foreign) {
        borrowing(sendBody(body), (sent) => set.add_from(sent, sendAnimations(animations)));
      }
    });
    this.handle = new Handle("Clips", clips);
    const { found, canTravel } = clips.describe() as Pick<Clips, "found" | "canTravel">;
    this.found = found;
    this.canTravel = canTravel;
  }

  /** Frees them now. Whatever was made from them goes on working. */
  dispose(): void {
    this.handle.free();
  }
}

function sendAnimations(animations: readonly Animation[]): wasm.Takes {
  return filling(new wasm.Takes(), (takes) => {
    for (const { name, tracks } of animations) {
      takes.begin(name);
      for (const { joint, property, interpolation = "linear", times, values } of tracks) {
        takes.track(joint, property, interpolation, f32(times), f32(values));
      }
    }
  });
}
