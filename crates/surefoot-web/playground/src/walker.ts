import { Box3, Group, SkinnedMesh, Vector3 } from "three";
import { type Drive, type MeshGround, type Settings, Surefoot, type SurefootAim, SurefootHelper } from "surefoot/three";
import { Animator } from "./animator.js";
import type { Cast } from "./cast.js";
import type { Controller, Wish } from "./controller.js";
import { Meter } from "./meter.js";

/** The rate, a second, at which it crouches and stands up. */
const CROUCHING = 10;

/** One copy of the character that goes where the controller does. This is all that joins a game to surefoot. */
export class Walker {
  readonly root = new Group();
  readonly feet: Surefoot;
  readonly helper: SurefootHelper;
  readonly meter: Meter;
  /** Its bounds at rest. */
  readonly size: Vector3;
  readonly #animator: Animator;
  /** The right hand, and the way along its forearm. */
  readonly #gun: Omit<SurefootAim, "point"> | undefined;
  #crouch = 0;
  #style = "";

  constructor(cast: Cast, ground: MeshGround, settings: Settings) {
    const model = cast.copy();
    this.root.add(model).updateMatrixWorld();
    this.size = new Box3().setFromObject(model, true).getSize(new Vector3());
    this.#animator = new Animator(model, cast);
    this.feet = new Surefoot(model, { ground, settings, blueprint: cast.blueprint, mixer: this.#animator.mixer });
    const wrist = cast.blueprint.rig.anatomy.arms.at(-1)?.wrist;
    const joint = wrist === undefined ? undefined : this.feet.joints[wrist];
    this.#gun = joint && { joint, axis: joint.position.clone().applyQuaternion(joint.quaternion.clone().invert()) };
    this.helper = new SurefootHelper(this.feet);
    this.meter = new Meter(this.feet, ground, cast.stature);
  }

  advance(dt: number, drive: Drive, controller: Controller, wish: Wish): void {
    const { feet } = this;
    this.root.position.copy(controller.root.position);
    this.root.quaternion.copy(controller.root.quaternion);
    this.#crouch += (Number(wish.crouch) - this.#crouch) * (1 - Math.exp(-CROUCHING * dt));
    Object.assign(feet.input, { grounded: controller.grounded, crouch: this.#crouch });
    feet.drive = drive;
    feet.input.aim = wish.aim && this.#gun && { ...this.#gun, point: wish.aim };
    if (wish.style !== this.#style) feet.setStyles(wish.style ? { [wish.style]: 1 } : {});
    this.#style = wish.style;
    const { spine, pelvis } = feet.blueprint.rig.anatomy;
    if (wish.shove) feet.shove(feet.joints[spine.at(-1) ?? pelvis], wish.shove);
    if (drive === "mixer") this.#animator.advance(dt, feet.locomotion);
    else this.#animator.stop();
    feet.update(dt);
    this.root.updateMatrixWorld();
  }

  dispose(): void {
    this.helper.removeFromParent().dispose();
    this.feet.dispose();
    this.root.removeFromParent().traverse((node) => node instanceof SkinnedMesh && node.skeleton.dispose());
  }
}
