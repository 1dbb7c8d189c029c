import type { Vector3 } from "three";
import type { MeshGround, Surefoot } from "surefoot/three";
import { type Contact, Gauge } from "./gauge.js";
import { type Posture, PostureGauge } from "./posture.js";

/** Seconds for which a frame counts. */
const MEMORY = 2.5;
/** Metres. A root that goes farther in one step of the controller has been sent back to the start. */
const TELEPORT = 0.7;
const LIMITS = { sink: 0.02, hover: 0.02, slide: 0.03, dip: 0.24, jolt: 6, spread: 1.2 };

export type Figure = keyof typeof LIMITS;
/** Metres, but for `jolt`, which is in g. */
export type Reading = Record<Figure, number>;

/** The worst of the last few seconds, of the soles and of the posture. */
export class Meter {
  /** A figure over its limit is a fault. */
  readonly limits: Reading;
  readonly #soles: Gauge;
  readonly #posture: PostureGauge;
  #frames: (Contact & Posture & { age: number })[] = [];
  #root: Vector3 | undefined;

  /** The model must be at rest, and its matrices up to date. `stature` is its leg over a person's. */
  constructor(feet: Surefoot, ground: MeshGround, stature: number) {
    this.#soles = new Gauge(feet, ground);
    this.#posture = new PostureGauge(feet, ground, stature, this.#soles.restLevel);
    // A spider stands wider than a person may stride.
    this.limits = feet.blueprint.rig.anatomy.legs.length === 2 ? LIMITS : { ...LIMITS, spread: Infinity };
  }

  read(dt: number, root: Vector3, grounded: boolean): Reading {
    if (this.#root && this.#root.distanceTo(root) > TELEPORT) {
      this.#soles.cut();
      this.#posture.cut();
    }
    this.#root = root.clone();
    this.#frames = this.#frames.filter((frame) => (frame.age += dt) < MEMORY);
    this.#frames.push({ ...this.#soles.read(dt, grounded), ...this.#posture.read(dt, root, grounded), age: 0 });
    const worst = (part: keyof (Contact & Posture)): number => Math.max(...this.#frames.map((frame) => frame[part]));
    const total = (part: keyof Contact): number => this.#frames.reduce((sum, frame) => sum + frame[part], 0);
    const slide = total("slid") / Math.max(total("touchdowns"), 1);
    return { sink: worst("sink"), hover: worst("hover"), slide, dip: worst("dip"), jolt: worst("jolt"), spread: worst("spread") };
  }
}
