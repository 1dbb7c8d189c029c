import * as wasm from "./generated/surefoot.js";
import { Caster, type Ground, GroundGroup } from "./ground.js";
import type { Handle } from "./handle.js";
import { requireInit } from "./init.js";
import { type LooseInput, type Root, sendInput } from "./input.js";
import { f64, type Vec3 } from "./math.js";

/** @internal In the order of `src/character.rs`, as is `Playback`. */
export const DRIVES = ["auto", "mixer", "clips", "procedural"] as const;

/** @internal */
export const Playback = { stopped: 0, playing: 1, finished: 2 } as const;

/** @internal What an update needs beside its input. */
export interface Frame {
  readonly dt: number;
  /** An index into `DRIVES`. */
  readonly drive: number;
  readonly playback: number;
  /** Whether all of the pose is wanted, or only the `parts` that have been posed. */
  readonly isWhole: boolean;
  /** In metres, and with a `height` of 0 if the camera does not show the character. */
  readonly sight?: { readonly distance: number; readonly height: number; readonly leg: number };
}

/** @internal A character's input and pose where they lie in WebAssembly's memory, so that a frame copies nothing. */
export class Stage {
  readonly #character: Handle<wasm.Character>;
  readonly #buffers: Uint32Array;
  #cue = new Float64Array();
  #locals = new Float32Array();
  #parts = new Uint8Array();

  constructor(character: Handle<wasm.Character>) {
    this.#character = character;
    this.#buffers = character.value.buffers();
  }

  static readsPose({ drive, playback }: Frame): boolean {
    return wasm.Character.reads_pose(drive, playback);
  }

  /** The host's pose before a step, and the character's after it. Ask again after any call into WebAssembly. */
  get locals(): Float32Array {
    this.#refresh();
    return this.#locals;
  }

  /** For each joint, a bit each for whether its translation, rotation and scale have been posed. */
  get parts(): Uint8Array {
    this.#refresh();
    return this.#parts;
  }

  get isHosted(): boolean {
    return this.#character.value.is_hosted();
  }

  send<J>(frame: Frame, root: Root, input: LooseInput<J>, indexOf: (joint: J) => number): void {
    this.#refresh();
    const cue = this.#cue;
    cue[0] = frame.dt;
    cue[1] = frame.drive;
    cue[2] = frame.playback;
    cue[3] = frame.isWhole ? 1 : 0;
    cue[4] = frame.sight ? 1 : 0;
    if (frame.sight) {
      cue[5] = frame.sight.distance;
      cue[6] = frame.sight.height;
      cue[7] = frame.sight.leg;
    }
    sendInput(cue, 8, root, input, indexOf);
  }

  /** Gives the number of footsteps. `take` is called for the pose before anything that the ground threw is thrown. */
  step(ground: Ground | wasm.Meshes, take: () => void): number {
    const character = this.#character.value;
    let footsteps: number;
    let caster: Caster | undefined;
    if (ground instanceof wasm.Meshes) footsteps = character.step_among(ground);
    // A subclass may cast in its own way.
    else if (ground instanceof GroundGroup && ground.constructor === GroundGroup) footsteps = character.step_on(ground.handle.value);
    else footsteps = character.step_by((caster = new Caster(ground)));
    if (footsteps < 0) throw character.fault();
    take();
    caster?.rethrow();
    return footsteps;
  }

  shiftOrigin(offset: Vec3, ground: Ground | wasm.Meshes): void {
    if (ground instanceof wasm.Meshes) return this.#character.value.shift_origin_among(f64(offset), ground);
    const caster = new Caster(ground);
    this.#character.value.shift_origin(f64(offset), caster);
    caster.rethrow();
  }

  /** A memory that grows leaves its views empty. One that has been freed must not be written, so that throws. */
  #refresh(): void {
    if (this.#character.value && this.#cue.length > 0) return;
    const [{ buffer }, at] = [requireInit(), this.#buffers];
    this.#cue = new Float64Array(buffer, at[0], at[1]);
    this.#locals = new Float32Array(buffer, at[2], at[3]);
    this.#parts = new Uint8Array(buffer, at[4], at[5]);
  }
}
