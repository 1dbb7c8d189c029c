import { type AnimationAction, AnimationMixer, MathUtils, type Object3D } from "three";
import type { Locomotion } from "surefoot";
import type { Cast, Playable } from "./cast.js";
import { shortWay } from "./controller.js";

/** Seconds from one clip to the next. */
const FADE = 0.2;
/** Metres a second below which it idles. */
const STANDING = 0.15;
/** How much better another cycle must suit the travel before it takes over. */
const LOYALTY = 0.15;

export function travels({ role }: Playable): boolean {
  return role === "walk" || role === "run" || role === "sprint";
}

/** Plays clips on three's own mixer, as plainly as a small game would, for surefoot to correct. */
export class Animator {
  readonly mixer: AnimationMixer;
  readonly #cast: Cast;
  #playing: { playable: Playable; action: AnimationAction } | undefined;

  constructor(model: Object3D, cast: Cast) {
    this.mixer = new AnimationMixer(model);
    this.#cast = cast;
  }

  advance(dt: number, state: Locomotion): void {
    const speed = state.groundSpeed / this.#cast.scale;
    const cost = (each: Playable): number => misfit(each, state, speed) - (each === this.#playing?.playable ? LOYALTY : 0);
    const playable = this.#cast.playable.reduce((best, each) => (cost(each) < cost(best) ? each : best));
    if (playable !== this.#playing?.playable) {
      const action = this.mixer.clipAction(playable.clip).reset().play();
      this.#playing?.action.crossFadeTo(action, FADE, false);
      this.#playing = { playable, action };
    }
    if (travels(playable)) this.#playing.action.timeScale = speed / playable.groundSpeed;
    this.mixer.update(dt);
  }

  stop(): void {
    this.mixer.stopAllAction();
    this.#playing = undefined;
  }
}

/** How badly a clip suits the movement. `speed` is in the model's units. */
function misfit(playable: Playable, state: Locomotion, speed: number): number {
  if (playable.role === "fall" && state.isFalling) return -1;
  if (playable.role === "idle" && state.groundSpeed < STANDING) return 0;
  if (!travels(playable)) return Infinity;
  const turn = shortWay(playable.groundDirection + MathUtils.degToRad(state.direction));
  return 1 + 2 * Math.abs(turn) + Math.abs(Math.log(Math.max(speed, 1e-6) / playable.groundSpeed));
}
