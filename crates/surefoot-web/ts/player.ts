import type * as wasm from "./generated/surefoot.js";
import type { Handle } from "./handle.js";
import { f32, type Vec3 } from "./math.js";

/** How an action plays. */
export interface ActionOptions {
  /** A body part, or a mask that the graph declares. By default it is the whole body. */
  mask?: string;
  /** Seconds that it takes to come in, and to go out. The default is 0.2 for each. */
  blend?: readonly [number, number];
  /** How many times faster it plays. The default is 1. */
  rate?: number;
  /** How much of it shows, from 0 to the default of 1. */
  weight?: number;
  /** Repeats it until it is stopped. By default it plays once. */
  looping?: boolean;
}

/** How the clips moved the root. */
export interface RootMotion {
  /** In the model's axes and units. */
  readonly translation: Vec3;
  /** Radians about the rig's up, toward its left. */
  readonly yaw: number;
}

/** A character's place in its graph. The character advances it. */
export class Player {
  readonly #character: Handle<wasm.Character>;

  /** @internal */
  constructor(character: Handle<wasm.Character>) {
    this.#character = character;
  }

  /** The state of the outermost state machine that is in use. */
  get state(): string | undefined {
    return this.#character.value.state();
  }

  /** How the clips moved the root in the last update. */
  get rootMotion(): RootMotion {
    return this.#character.value.root_motion() as RootMotion;
  }

  /** Sets a float, a bool or an enum that the graph declares. */
  set(parameter: string, value: number | boolean | string): void {
    this.#character.value.set_parameter(parameter, value);
  }

  /** Makes a trigger true for the next update. */
  fire(trigger: string): void {
    this.#character.value.fire(trigger);
  }

  /** Plays any of the clips over the graph, in place of any action on the same mask. */
  startAction(clip: string, { mask, blend, rate = 1, weight = 1, looping = false }: ActionOptions = {}): void {
    this.#character.value.start_action(clip, mask, blend && f32(blend), rate, weight, looping);
  }

  /** Blends out the actions that play this clip. */
  stopAction(clip: string): void {
    this.#character.value.stop_action(clip);
  }

  /** Blends out every action. */
  stopActions(): void {
    this.#character.value.stop_actions();
  }

  /** Whether an action of this clip has been started, and has not ended or been stopped. */
  isPlaying(clip: string): boolean {
    return this.#character.value.is_playing(clip);
  }
}
