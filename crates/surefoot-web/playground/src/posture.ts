import { MathUtils, type Object3D, Ray, Vector3 } from "three";
import type { MeshGround, Surefoot } from "surefoot/three";
import { GRAVITY } from "./controller.js";

// Lengths and times here are a person's, and are scaled to the body.

/** The ground is averaged over a disc of this radius, so that stairs count as their slope. */
const FLOOR_RADIUS = 0.3;
const FLOOR_RAYS = 16;
/** Radians from one ray to the next. This turn fills a disc evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** From the root. Higher ground is the top of a wall, and lower ground the foot of a ledge. */
const [MAX_FLOOR_ABOVE, MAX_FLOOR_BELOW] = [0.45, 0.75];
/** Seconds after a flight in which a body is meant to crouch. */
const LANDING = 0.45;
/** Seconds between the heights that give an acceleration. */
const JOLT_INTERVAL = 1 / 30;
const DOWN = new Vector3(0, -1, 0);

/** The body in one frame, scaled to a person's legs. A jump or a landing has no dip and no jolt. */
export interface Posture {
  /** Metres that the hips are below standing, over the ground around them. */
  dip: number;
  /** Their vertical acceleration at 30 Hz, in g. */
  jolt: number;
  /** Metres between the ankles of the widest pair. */
  spread: number;
}

interface Height {
  time: number;
  y: number;
}

/** Measures the hips and the ankles as three draws them. */
export class PostureGauge {
  readonly #ground: MeshGround;
  readonly #stature: number;
  readonly #hips: Object3D[];
  /** Left then right, pair by pair. */
  readonly #ankles: Object3D[];
  /** The hips' height at rest, in the world's metres. */
  readonly #standing: number;
  /** The hips' latest heights, in a person's metres and seconds. */
  #heights: Height[] = [];
  #time = 0;
  #uprightFrom = 0;

  /** The model must be at rest, with its soles at `soleLevel`. `stature` is its leg over a person's. */
  constructor(feet: Surefoot, ground: MeshGround, stature: number, soleLevel: number) {
    const { legs } = feet.blueprint.rig.anatomy;
    this.#ground = ground;
    this.#stature = stature;
    this.#hips = legs.map(({ joints }) => feet.joints[joints[0]]);
    this.#ankles = legs.map(({ foot }) => feet.joints[foot]);
    const ankles = this.#ankles.map((ankle) => placeOf(ankle).y);
    this.#standing = middleOf(this.#hips).y - Math.min(soleLevel, ...ankles);
  }

  read(dt: number, root: Vector3, grounded: boolean): Posture {
    const [hips, ankles] = [middleOf(this.#hips), this.#ankles.map(placeOf)];
    const widths = ankles.map((ankle, leg) => (leg % 2 === 1 ? ankle.distanceTo(ankles[leg - 1]) : 0));
    const spread = Math.max(...widths) / this.#stature;
    this.#time += dt / Math.sqrt(this.#stature);
    if (!grounded) this.#uprightFrom = this.#time + LANDING;
    if (this.#time < this.#uprightFrom) {
      this.cut();
      return { dip: 0, jolt: 0, spread };
    }
    const height = hips.y - this.#floor(hips.clone().setY(root.y));
    if (dt > 0) this.#heights.push({ time: this.#time, y: hips.y / this.#stature });
    while (this.#heights.length > 1 && this.#heights[1].time <= this.#time - 2 * JOLT_INTERVAL) this.#heights.shift();
    const jolt = Math.abs(accelerationOf(this.#heights, this.#time)) / GRAVITY;
    return { dip: Math.max(this.#standing - height, 0) / this.#stature, jolt, spread };
  }

  /** Has the next frame start afresh, as after a teleport. */
  cut(): void {
    this.#heights = [];
  }

  /** The mean height of the ground around `centre`, or its own if there is none. */
  #floor(centre: Vector3): number {
    const length = (MAX_FLOOR_ABOVE + MAX_FLOOR_BELOW) * this.#stature;
    const heights = Array.from({ length: FLOOR_RAYS }, (_, ray) => {
      const radius = FLOOR_RADIUS * Math.sqrt((ray + 0.5) / FLOOR_RAYS);
      const offset = new Vector3().setFromCylindricalCoords(radius, ray * GOLDEN_ANGLE, MAX_FLOOR_ABOVE);
      return this.#ground.cast({ ray: new Ray(offset.multiplyScalar(this.#stature).add(centre), DOWN), length })?.point.y;
    }).filter((height) => height !== undefined);
    return heights.length > 0 ? heights.reduce((sum, height) => sum + height) / heights.length : centre.y;
  }
}

function placeOf(joint: Object3D): Vector3 {
  return new Vector3().setFromMatrixPosition(joint.matrixWorld);
}

function middleOf(joints: readonly Object3D[]): Vector3 {
  return joints.reduce((sum, joint) => sum.add(placeOf(joint)), new Vector3()).divideScalar(joints.length);
}

/** Over the two intervals before `now`. It is 0 until there are heights for both. */
function accelerationOf(heights: readonly Height[], now: number): number {
  if (heights.length < 3 || heights[0].time > now - 2 * JOLT_INTERVAL) return 0;
  const secondDifference = (value: (height: Height) => number): number => {
    const [first, middle, last] = [2, 1, 0].map((intervals) => {
      const time = now - intervals * JOLT_INTERVAL;
      const after = Math.max(heights.findIndex((height) => height.time >= time), 1);
      const [from, to] = [heights[after - 1], heights[after]];
      return MathUtils.mapLinear(time, from.time, to.time, value(from), value(to));
    });
    return first - 2 * middle + last;
  };
  // Interpolation skews the difference. It skews that of a unit acceleration alike, at any frame rate.
  return secondDifference(({ y }) => y) / secondDifference(({ time }) => 0.5 * (time - now) ** 2);
}
