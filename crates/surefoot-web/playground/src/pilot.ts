import { type Object3D, Vector3 } from "three";
import { styleNames } from "surefoot/three";
import type { Wish } from "./controller.js";
import { TOUR } from "./course.js";
import { find, make, Switch } from "./dom.js";

/** Metres a second, for a person. */
const [WALK, RUN, CREEP] = [1.25, 5, 0.75];
/** A waypoint this near has been reached. */
const NEAR = 0.3;
/** The tour gives up a waypoint that it has got no nearer to for this many seconds. */
const PATIENCE = 2;
/** For a person: the speed of a shove, and the place that is aimed at, from where it stands and faces as it starts to aim. */
const SHOVE = 2.5;
const MARK = new Vector3(0, 1.7, 8);
const UP = new Vector3(0, 1, 0);
const [LEFT, RIGHT] = [["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]];
const [AHEAD, BACK] = [["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]];
const STEERING = [...LEFT, ...RIGHT, ...AHEAD, ...BACK];

/** Turns keys, taps, clicks and the tour into a wish. */
export class Pilot {
  readonly tour = new Switch("#tour");
  readonly #eased = new Switch("#eased");
  readonly #walking = new Switch("#walk");
  readonly #crouching = new Switch("#crouch");
  readonly #held = new Set<string>();
  readonly #style = find<HTMLSelectElement>("#style");
  #jump = false;
  #shove = false;
  #aim: Vector3 | undefined;
  #goal: Vector3 | undefined;
  #waypoint = 0;
  #nearest = { distance: Infinity, secondsAgo: 0 };

  constructor() {
    this.tour.isOn = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    find("#jump").onclick = () => (this.#jump = true);
    this.#style.append(make("option", { value: "" }, "No style"), ...styleNames().map((name) => make("option", {}, name)));
    this.#style.onchange = () => {
      // Styles show best in a walk, and the keys must go on steering.
      if (this.#style.value) this.#eased.isOn = true;
      this.#style.blur();
    };
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    // A button that was clicked would otherwise keep the space bar.
    addEventListener("click", (event) => {
      if (event.detail > 0 && document.activeElement?.matches("button, summary")) (document.activeElement as HTMLElement).blur();
    });
  }

  restart(): void {
    [this.#waypoint, this.#goal, this.#nearest.distance] = [0, undefined, Infinity];
  }

  goTo(place: Vector3): void {
    this.tour.isOn = false;
    this.#goal = place;
    this.#nearest.distance = Infinity;
  }

  /** `pace` is the body's speed against a person's, and `cameraYaw` is where the camera is round it. */
  wish(dt: number, { position, quaternion }: Object3D, pace: number, cameraYaw: number): Wish {
    const walk = this.#walking.isOn || this.#holds(["ShiftLeft", "ShiftRight"]) > 0;
    const crouch = this.#crouching.isOn || this.#holds(["KeyC"]) > 0;
    const [speed, eased] = [crouch ? CREEP : walk ? WALK : RUN, this.#eased.isOn];
    const velocity = new Vector3(this.#holds(RIGHT) - this.#holds(LEFT), 0, this.#holds(BACK) - this.#holds(AHEAD));
    velocity.applyAxisAngle(UP, cameraYaw).setLength(speed);
    if (this.tour.isOn) {
      const way = this.#wayTo(TOUR[this.#waypoint].place, position, dt);
      if (!way) this.#waypoint = (this.#waypoint + 1) % TOUR.length;
      const { place, speed: touring } = TOUR[this.#waypoint];
      velocity.subVectors(place, position).setY(0).setLength(eased && !crouch ? touring : speed);
      this.#goal = undefined;
    } else if (this.#goal) {
      const way = this.#wayTo(this.#goal, position, dt);
      if (way) velocity.copy(way).setLength(speed);
      else this.#goal = undefined;
    }
    const jump = this.#jump;
    const shove = this.#shove ? new Vector3(SHOVE * pace, 0, 0).applyAxisAngle(UP, cameraYaw) : undefined;
    this.#jump = this.#shove = false;
    if (!this.#holds(["KeyE"])) this.#aim = undefined;
    else this.#aim ??= MARK.clone().multiplyScalar(pace * pace).applyQuaternion(quaternion).add(position);
    return { velocity: velocity.multiplyScalar(pace), eased, crouch, jump, style: this.#style.value, aim: this.#aim, shove };
  }

  /** Nothing once the place has been reached, or cannot be. */
  #wayTo(place: Vector3, position: Vector3, dt: number): Vector3 | undefined {
    const way = place.clone().sub(position).setY(0);
    const distance = way.length();
    if (distance < this.#nearest.distance - 0.01) this.#nearest = { distance, secondsAgo: 0 };
    this.#nearest.secondsAgo += dt;
    if (distance > NEAR && this.#nearest.secondsAgo < PATIENCE) return way;
    this.#nearest.distance = Infinity;
    return undefined;
  }

  #holds(codes: readonly string[]): number {
    return Number(codes.some((code) => this.#held.has(code)));
  }

  #press(event: KeyboardEvent): void {
    const focus = event.target instanceof Element ? event.target : document.body;
    const isSlider = focus.matches("[type=range]") && !event.code.startsWith("Arrow");
    if ((focus.matches("input, select") && !isSlider) || event.ctrlKey || event.metaKey || event.altKey) return;
    this.#held.add(event.code);
    this.#shove ||= event.code === "KeyQ" && !event.repeat;
    if (STEERING.includes(event.code)) {
      [this.tour.isOn, this.#goal] = [false, undefined];
      event.preventDefault();
    } else if (event.code === "Space" && !focus.matches("button, summary")) {
      this.#jump ||= !event.repeat;
      event.preventDefault();
    }
  }
}
