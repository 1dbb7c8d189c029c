import { type AnimationMixer, type Camera, EventDispatcher, type Object3D, Quaternion, Vector3 } from "three";
import { Character, type Detail, type Footstep, type Locomotion, Settings, type Styles } from "../index.js";
import { DRIVES, Playback, Stage } from "../stage.js";
import { Blueprint, type BlueprintOptions } from "./blueprint.js";
import { CallbackGround, type GroundCallback } from "./callback-ground.js";
import type { SurefootInput } from "./input.js";
import { Joints } from "./joints.js";
import { MeshGround } from "./mesh-ground.js";
import { playbackOf, watchMixer } from "./mixer.js";
import { type LoadedModel, sceneOf } from "./model.js";
import { CameraSight } from "./sight.js";
import { requireVrm, springsOf, vrmOf, watchVrm } from "./vrm.js";

/**
 * What makes the pose whose feet are planted.
 *
 * - `"mixer"`: three's `AnimationMixer`, or anything else that poses the joints before `update`.
 * - `"clips"`: surefoot's graph, on the model's clips.
 * - `"procedural"`: the gait, which needs no clips.
 * - `"auto"`: the mixer while its actions pose the legs. Otherwise the clips if there is a walk or a run among them, and
 *   the gait if not. An action that leaves the legs at rest is laid over the walk, and under one whose feet stand the legs
 *   step. One that is clamped when finished holds until the character walks off, or for good if it is not on its feet.
 */
export type Drive = "auto" | "mixer" | "clips" | "procedural";

/** Only the ground is needed. */
export interface SurefootOptions extends BlueprintOptions {
  /** What the feet stand on. */
  ground: MeshGround | GroundCallback;
  /** What makes the pose. The default is `"auto"`. */
  drive?: Drive;
  /** The mixer that animates the model, if there is one. The animated pose is put back each time before it runs. */
  mixer?: AnimationMixer;
  /** The rig and clips of the model that this one is a copy of. `animations` and `graph` then belong there. */
  blueprint?: Blueprint;
  /** Seeds its random choices, phase, stride and posture: a whole number, 0 by default. Give each of a crowd its own. */
  seed?: number;
  /** Chooses the level of detail on each update, by how large this camera shows the character, until `setDetail` is called. */
  camera?: Camera;
}

/** A foot has met or left the ground. */
export interface FootstepEvent extends Pick<Footstep, "kind" | "leg" | "speed" | "secondsAgo"> {
  /** The joint that carries the foot. */
  readonly foot: Object3D;
  /** The middle of the footprint, in the world. */
  readonly position: Vector3;
  /** The footprint's unit normal. */
  readonly normal: Vector3;
  /** The unit vector from heel to toes. */
  readonly forward: Vector3;
  /** What was stepped on, if the ground named it. */
  readonly surface: Object3D | undefined;
}

/** The events of a {@link Surefoot}. They are sent at the end of `update`. */
export interface SurefootEvents {
  /** Each lift and touchdown. */
  footstep: FootstepEvent;
}

/**
 * Makes a character walk wherever its model is moved.
 *
 * @example
 * await init();
 * const feet = new Surefoot(gltf, { ground: new MeshGround(level), mixer });
 * // Each frame, after moving gltf.scene:
 * mixer.update(dt);
 * feet.update(dt);
 */
export class Surefoot extends EventDispatcher<SurefootEvents> {
  /** The object whose place in the world is the character's root. */
  readonly model: Object3D;
  /** Its rig and clips. Pass it to copies of the model, so that they share them. */
  readonly blueprint: Blueprint;
  /** The object of each of the rig's joints. */
  readonly joints: readonly Object3D[];
  /** Read on each update. `reset` is cleared once it has been used. */
  readonly input: SurefootInput = {};
  /** While it is false, `update` leaves the joints as the game has them. */
  enabled = true;

  readonly #joints: Joints;
  readonly #mixer: AnimationMixer | undefined;
  readonly #seed: number | undefined;
  /** Brings a VRM's own bones up to the normalized ones that a mixer moves. */
  readonly #updateHumanoid: (() => void) | undefined;
  readonly #root = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
  readonly #frame = { dt: 0, drive: 0, playback: 0, isWhole: false, sight: undefined as CameraSight | undefined };
  readonly #cleanups: (() => void)[] = [];
  #ground: MeshGround | CallbackGround;
  #settings: Settings;
  #detail: Detail = {};
  #styles: Styles | undefined;
  #drive: Drive;
  #character: Character;
  /** The last of the ground's rounds in which it was updated. */
  #round = Infinity;
  #wasPaused = false;
  #hasBeenUpdated = false;
  #isDisposed = false;

  /** It throws if no legs are found. */
  constructor(model: LoadedModel, options: SurefootOptions) {
    super();
    this.#ground = sceneGround(options?.ground);
    const { blueprint, mixer, settings = new Settings(), drive = "auto" } = options;
    if (blueprint && (options.animations || options.graph !== undefined)) {
      throw new Error("`animations` and `graph` must be given to the blueprint, when there is one");
    }
    this.model = sceneOf(model);
    const vrm = vrmOf(model);
    if (!blueprint) requireVrm(model, this.model);
    this.blueprint = blueprint ?? new Blueprint(model, options);
    this.joints = this.blueprint.jointsIn(this.model);
    this.#joints = new Joints(this.joints, springsOf(vrm));
    this.#mixer = mixer;
    this.#seed = options.seed;
    this.#frame.sight = options.camera && new CameraSight(options.camera, this.blueprint.rig.legLength);
    this.#settings = settings.clone();
    this.#drive = drive;
    this.#character = this.#characterFor(drive);
    if (this.#ground instanceof MeshGround) this.#ground.leaveOut(this.model);
    if (mixer) this.#cleanups.push(watchMixer(mixer, this.#joints));
    const watch = vrm && watchVrm(vrm, this.#joints);
    this.#updateHumanoid = watch?.update;
    if (watch) this.#cleanups.push(watch.stop);
    if (!blueprint) this.#cleanups.push(() => this.blueprint.dispose());
  }

  /** The library's own character, for actions, parameters and planted feet. A change of drive may replace it. */
  get character(): Character {
    return this.#character;
  }

  /** How it is moving. */
  get locomotion(): Locomotion {
    return this.#character.locomotion;
  }

  /** The drive that is asked for. It may be changed at any time. */
  get drive(): Drive {
    return this.#drive;
  }

  set drive(drive: Drive) {
    if (drive !== "mixer" && this.#wantsGraph(drive) !== (this.#character.player !== undefined)) {
      const replaced = this.#character;
      this.#character = this.#characterFor(drive);
      this.#hasBeenUpdated = false;
      replaced.dispose();
    }
    this.#drive = drive;
  }

  /** What makes the pose now. Under `"auto"` it is what made the last one. */
  get activeDrive(): Exclude<Drive, "auto"> {
    const isAnimated = this.#hasBeenUpdated ? this.#character.stage.isHosted : this.#playback() !== Playback.stopped;
    if (this.#drive === "mixer" || (this.#drive === "auto" && isAnimated)) return "mixer";
    return this.#character.player ? "clips" : "procedural";
  }

  /** Changes its settings without breaking its stride. They are copied, so call this again after a change. */
  setSettings(settings: Settings): void {
    this.#character.setSettings(settings);
    this.#settings = settings.clone();
  }

  /** Blends in these styles, in place of any before. It takes about a stride. */
  setStyles(styles: Styles): void {
    this.#character.setStyles(styles);
    this.#styles = styles;
  }

  /** Pushes the body at a joint, by a velocity in the world. For a person 0.5 m/s is a nudge, 1.5 takes a step and 4 is a stagger. */
  shove(joint: Object3D, velocity: Vector3): void {
    this.#character.shove(this.#indexOf(joint), velocity.toArray());
  }

  /** Sets its level of detail, on any frame. */
  setDetail(detail: Detail): void {
    this.#character.setDetail(detail);
    this.#detail = { ...detail };
    this.#frame.sight = undefined;
  }

  /** Changes what the feet stand on. */
  setGround(ground: MeshGround | GroundCallback): void {
    this.#ground = sceneGround(ground);
    this.#round = Infinity;
    if (this.#ground instanceof MeshGround) this.#ground.leaveOut(this.model);
  }

  /** Poses the joints for the `dt` seconds just gone. Call it after moving the model, and after the mixer. */
  update(dt: number): void {
    if (this.#isDisposed) throw new Error("this Surefoot has been disposed of");
    if (!this.enabled) {
      this.#wasPaused = true;
      this.#joints.release();
      return;
    }
    const frame = this.#frame;
    const root = this.#root;
    const ground = this.#ground;
    const { stage } = this.#character;
    frame.dt = dt;
    frame.drive = DRIVES.indexOf(this.#drive);
    frame.playback = this.#playback();
    this.#joints.restore();
    this.#updateHumanoid?.();
    if (Stage.readsPose(frame)) this.#joints.read(stage.locals);
    this.model.updateWorldMatrix(true, false);
    this.model.matrixWorld.decompose(root.position, root.rotation, root.scale);
    root.rotation.normalize();
    frame.sight?.look(this.model, root.position);
    if (this.#wasPaused) this.input.reset = true;
    stage.send(frame, root, this.input, this.#indexOf);
    if (ground instanceof MeshGround) this.#round = ground.refreshAfter(this.#round);
    const footsteps = stage.step(ground instanceof MeshGround ? ground.meshes : ground, this.#show);
    this.input.reset = this.#wasPaused = false;
    if (footsteps > 0 && this.#isHeard) for (const footstep of this.#character.footsteps) this.#announce(footstep);
  }

  /** Gives the joints back as the game had them, until the next update. Call it before adding to a joint's transform. */
  restore(): void {
    this.#joints.restore();
  }

  /** Call this when `offset` has been added to every position in the world, the ground included. */
  shiftOrigin(offset: Vector3): void {
    const ground = this.#ground;
    this.#character.stage.shiftOrigin(offset.toArray(), ground instanceof MeshGround ? ground.refreshed() : ground);
  }

  /** Gives the joints back, and frees its memory. A ground or a blueprint that it was given is left alone. */
  dispose(): void {
    this.#joints.release();
    this.#character.dispose();
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#isDisposed = true;
  }

  /** @internal */
  get isAtWork(): boolean {
    return this.enabled && !this.#isDisposed;
  }

  /** Footsteps that nobody hears are not made. */
  get #isHeard(): boolean {
    return ((this as { _listeners?: { footstep?: unknown[] } })._listeners?.footstep?.length ?? 0) > 0;
  }

  readonly #show = (): void => {
    const { stage } = this.#character;
    this.#joints.write(stage.locals, stage.parts);
    this.#hasBeenUpdated = true;
  };

  readonly #indexOf = (joint: Object3D): number => {
    const index = this.joints.indexOf(joint);
    if (index < 0) throw new Error(`the joint "${joint?.name}" is not one of the character's`);
    return index;
  };

  #playback(): number {
    return this.#mixer ? playbackOf(this.#mixer) : Playback.stopped;
  }

  #wantsGraph(drive: Drive): boolean {
    if (!DRIVES.includes(drive)) throw new Error(`the drive must be one of "${DRIVES.join('", "')}", not "${drive}"`);
    return drive === "clips" || (drive === "auto" && this.blueprint.suitsGraph);
  }

  #characterFor(drive: Drive): Character {
    const graph = this.#wantsGraph(drive) ? this.blueprint.graph : undefined;
    const character = new Character(this.blueprint.rig, { settings: this.#settings, graph, seed: this.#seed });
    character.setDetail(this.#detail);
    if (this.#styles) character.setStyles(this.#styles);
    return character;
  }

  #announce({ position, normal, forward, surface, ...footstep }: Footstep): void {
    this.dispatchEvent({
      ...footstep,
      type: "footstep",
      foot: this.joints[this.blueprint.rig.anatomy.legs[footstep.leg].foot],
      position: new Vector3(...position),
      normal: new Vector3(...normal),
      forward: new Vector3(...forward),
      surface: surface === undefined ? undefined : this.#ground.objectOf(surface),
    });
  }
}

function sceneGround(ground: MeshGround | GroundCallback | undefined): MeshGround | CallbackGround {
  if (ground instanceof MeshGround) return ground;
  if (typeof ground === "function") return new CallbackGround(ground);
  throw new Error("`ground` must be a MeshGround, as `new MeshGround(level)`, or a function that casts a ray");
}
