import { type Body, sendBody } from "./body.js";
import * as wasm from "./generated/surefoot.js";
import { borrowing, filling, Handle } from "./handle.js";
import { f32, type Numbers } from "./math.js";
import type { Rig } from "./rig.js";

const PROPERTIES = ["translation", "rotation", "scale"];
const INTERPOLATIONS = ["step", "linear", "cubic-spline"];

/** The keys of one property of one joint, as in glTF. */
export interface Track {
  /** An index into the body's joints. */
  joint: number;
  /** The part of its transform, relative to its parent. */
  property: "translation" | "rotation" | "scale";
  /** The default is `"linear"`. */
  interpolation?: "step" | "linear" | "cubic-spline";
  /** Each key's, in seconds. They must not fall. */
  times: Numbers;
  /** Three numbers a key, or four for a rotation. A `"cubic-spline"` key has a slope before its value, and one after. */
  values: Numbers;
}

/** Keyed motion of a body. */
export interface Animation {
  /** It helps to choose the role, as "Walk" or "Idle", and actions and graph files go by it. */
  name: string;
  /** Whatever has no track is at rest. */
  tracks: readonly Track[];
}

/** Animations that a character did not come with. */
export interface AddedAnimations {
  /** The body that they move, if it is another file's. They go by name if it is the same rig, and are retargeted if not. */
  body?: Body;
  /** Their joints are those of `body`, or else the character's. */
  animations: readonly Animation[];
  /** That of their file, with no extension. An only animation takes it, if nobody has named that. */
  name?: string;
}

/** None of these is needed. */
export interface ClipsOptions {
  /** They take their roles before the character's own. */
  added?: readonly AddedAnimations[];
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
  /** The animation's. It is empty if that moves no joint, or has a `fault`. */
  readonly name: string;
  /** Most of a large set have none. */
  readonly role: Role | undefined;
  /** Why it has none. */
  readonly whyUnused: string | undefined;
  /** Seconds. */
  readonly duration: number;
  /** Whether its end leads into its start. */
  readonly isLooping: boolean;
  /** Whether it travelled or turned, so that there was motion to take out of it. */
  readonly hasRootMotion: boolean;
  /** The speed at which its feet do not slide, in the model's units a second. */
  readonly groundSpeed: number;
  /** Radians from the way the rig faces to the way it travels: a quarter turn is to its left. */
  readonly groundDirection: number;
  /** Why it cannot be played. A nameless rest pose then keeps its place. */
  readonly fault: string | undefined;
}

/** Animations that have been analysed for a rig: their contacts, speeds and roles. */
export class Clips {
  /** One for each animation, in order: the rig's own, then the added ones. */
  readonly found: readonly ClipInfo[];
  /** Whether there is a walk or a run among them. */
  readonly canTravel: boolean;
  /** @internal */
  readonly handle: Handle<wasm.Clips>;

  /** An animation that cannot be played is given a `fault`. It throws if an added body has other legs than the rig. */
  constructor(rig: Rig, own: readonly Animation[], { added = [] }: ClipsOptions = {}) {
    const clips = borrowing(new wasm.Files(), (files) => {
      for (const { body, animations, name } of added) {
        if (body) borrowing(sendBody(body), (sent) => files.add_from(rig.handle.value, sent, sendAnimations(animations)));
        else files.add_as_they_are(rig.handle.value, sendAnimations(animations));
        if (name) files.name_last(name);
      }
      return new wasm.Clips(rig.handle.value, sendAnimations(own), files);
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

/** @internal */
export function sendAnimations(animations: readonly Animation[]): wasm.Takes {
  return filling(new wasm.Takes(), (takes) => {
    for (const { name, tracks } of animations) {
      takes.begin(name);
      for (const { joint, property, interpolation = "linear", times, values } of tracks) {
        const [part, joining] = [PROPERTIES.indexOf(property), INTERPOLATIONS.indexOf(interpolation)];
        if (part < 0) throw new Error(`a track moves translation, rotation or scale, not ${property}`);
        if (joining < 0) throw new Error(`an interpolation is step, linear or cubic-spline, not ${interpolation}`);
        takes.track(joint, part, joining, f32(times), f32(values));
      }
    }
  });
}
