import * as wasm from "./generated/surefoot.js";
import type { Graph } from "./graph.js";
import type { Ground, Hit, Probe } from "./ground.js";
import { Handle } from "./handle.js";
import type { Input } from "./input.js";
import { f64, type Vec3 } from "./math.js";
import { Player } from "./player.js";
import type { Rig } from "./rig.js";
import { Settings } from "./settings.js";
import { DRIVES, Stage } from "./stage.js";
import { sendStyles, type Styles } from "./styles.js";

/** None of these is needed. */
export interface CharacterOptions {
  /** Overrides for the defaults. They are copied. */
  settings?: Settings;
  /** Makes the pose from clips, in place of the procedural gait. */
  graph?: Graph;
  /** Seeds its random choices, phase, stride and posture: a whole number, 0 by default. Give each of a crowd its own. */
  seed?: number;
}

/** How much work an update does. Whatever is left out is in full. */
export interface Detail {
  /** Whether feet that the settings make full are basic instead: one trace a foot, and no look ahead. The default is false. */
  basicFeet?: boolean;
  /** Whether a graph moves fingers and other small joints. The default is true. */
  minorJoints?: boolean;
  /** About how many times a second it does its work, from 4 up, blending in between. The default is every time. */
  rate?: number;
  /** Whether it writes the pose. Footsteps and root motion need none. The default is true. */
  posed?: boolean;
}

/** A foot has met or left the ground. */
export interface Footstep {
  /** Which of the two. */
  readonly kind: "lift" | "touchdown";
  /** An index into the anatomy's legs. */
  readonly leg: number;
  /** The middle of the footprint, in the world. */
  readonly position: Vec3;
  /** The footprint's unit normal. */
  readonly normal: Vec3;
  /** The unit vector from heel to toes. */
  readonly forward: Vec3;
  /** How fast the character is moving over the surface, falling included, in metres a second. */
  readonly speed: number;
  /** What was stepped on, if it has a name. */
  readonly surface: number | undefined;
  /** How many seconds before the end of the update it happened. */
  readonly secondsAgo: number;
}

/** How a character is moving over whatever it stands on. */
export interface Locomotion {
  /** Smoothed, in metres a second along the world's axes. */
  readonly velocity: Vec3;
  /** The speed, leaving out the up axis. */
  readonly groundSpeed: number;
  /** Degrees from the facing to the velocity, from -180 to 180. Positive is to the right. */
  readonly direction: number;
  /** The direction as one of four. It keeps its last value when the character stops. */
  readonly travel: "forward" | "right" | "backward" | "left";
  /** Whether it is faster than `motion.move_speed`, and any input acceleration is not zero. */
  readonly shouldMove: boolean;
  /** Whether it is in the air, going up or down. */
  readonly isFalling: boolean;
  /** Whether it should move, and the input says that it sprints. */
  readonly isSprinting: boolean;
  /** From the root to the body that follows it on a leash, along the world's axes. */
  readonly bodyOffset: Vec3;
  /** Radians from the root's facing to the body's. Positive is to the left. */
  readonly bodyYaw: number;
  /** The play rate that would suit a corrected walk or run to the speed and the slope, from 0.5 to 2. */
  readonly suitedPlayRate: number;
}

/** Something worth drawing, in the world: a probe, an ankle's target, a point that a knee turns to, or a sole's place. */
export type DebugShape =
  | { readonly kind: "trace"; readonly probe: Probe; readonly hit: Hit | undefined }
  | { readonly kind: "target" | "joint-target"; readonly leg: number; readonly position: Vec3 }
  | { readonly kind: "foothold"; readonly leg: number; readonly corners: readonly Vec3[]; readonly planted: boolean };

/** One walking character. */
export class Character {
  /** Its body. */
  readonly rig: Rig;
  /** Its place in its graph, if it has one. */
  readonly player: Player | undefined;
  /** @internal */
  readonly stage: Stage;
  readonly #handle: Handle<wasm.Character>;

  /** Its first update starts settled. */
  constructor(rig: Rig, { settings = new Settings(), graph, seed = 0 }: CharacterOptions = {}) {
    const character = graph
      ? wasm.Character.with_graph(rig.handle.value, graph.handle.value, settings.inner, seed)
      : wasm.Character.procedural(rig.handle.value, settings.inner, seed);
    this.rig = rig;
    this.#handle = new Handle("Character", character);
    this.stage = new Stage(this.#handle);
    this.player = graph && new Player(this.#handle);
  }

  /**
   * Lives through `dt` seconds that end with the root where `input` says, and writes the whole of `pose`.
   *
   * Bad input throws, and leaves the character and the pose as they were. What the ground throws is thrown once the
   * update is over, which then has met no more ground.
   */
  update(dt: number, input: Input, ground: Ground, pose: Float32Array): void {
    this.#step(dt, input, ground, pose, "procedural");
  }

  /** As {@link update}, but corrects a `pose` that the host has animated for level ground, in place. */
  correct(dt: number, input: Input, ground: Ground, pose: Float32Array): void {
    this.#step(dt, input, ground, pose, "mixer");
  }

  /** The lifts and touchdowns of the last update. */
  get footsteps(): Footstep[] {
    return this.#handle.value.footsteps() as Footstep[];
  }

  /** Whether a foot bears weight. */
  isPlanted(leg: number): boolean {
    return this.#handle.value.is_planted(leg);
  }

  /** How it is moving. */
  get locomotion(): Locomotion {
    return this.#handle.value.locomotion() as Locomotion;
  }

  /** Changes its settings without breaking its stride. The `rig.` keys have no effect here. */
  setSettings(settings: Settings): void {
    this.#handle.value.set_settings(settings.inner);
  }

  /** Blends in these styles, in place of any before. It takes about a stride. */
  setStyles(styles: Styles): void {
    sendStyles(this.#handle.value, styles);
  }

  /** Pushes the body at a joint, by a velocity in the world. For a person 0.5 m/s is a nudge, 1.5 takes a step and 4 is a stagger. */
  shove(joint: number, velocity: Vec3): void {
    this.#handle.value.shove(joint, f64(velocity));
  }

  /** Sets its level of detail, on any frame. */
  setDetail({ basicFeet = false, minorJoints = true, rate = Infinity, posed = true }: Detail): void {
    if (!(rate > 0)) throw new Error(`\`rate\` must be a number of updates a second, not ${rate}`);
    this.#handle.value.set_detail(basicFeet, minorJoints, rate, posed);
  }

  /** Call this when `offset` has been added to every position in the world, `ground` included. */
  shiftOrigin(offset: Vec3, ground: Ground): void {
    this.stage.shiftOrigin(offset, ground);
  }

  /** Starts or stops keeping each update's probes for {@link debugShapes}. */
  recordTraces(record: boolean): void {
    this.#handle.value.record_traces(record);
  }

  /** Each leg's target, joint target and foothold, and any recorded traces. */
  debugShapes(): DebugShape[] {
    return this.#handle.value.debug_shapes() as DebugShape[];
  }

  /** Frees it now. */
  dispose(): void {
    this.#handle.free();
  }

  #step(dt: number, input: Input, ground: Ground, pose: Float32Array, drive: (typeof DRIVES)[number]): void {
    if (!(pose instanceof Float32Array)) throw new Error("the pose must be a Float32Array from `rig.restPose()`");
    const { stage } = this;
    const { length } = stage.locals;
    if (pose.length !== length) throw new Error(`the pose has ${pose.length} numbers, not ${length}; make it with \`rig.restPose()\``);
    if (drive === "mixer") stage.locals.set(pose);
    const { scale = 1 } = input;
    const root = { ...input.root, scale: typeof scale === "number" ? ([scale, scale, scale] as const) : scale };
    stage.send({ dt, drive: DRIVES.indexOf(drive), playback: 0, isWhole: true }, root, input, Number);
    stage.step(ground, () => pose.set(stage.locals));
  }
}
