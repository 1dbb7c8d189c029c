import { Group, Vector3 } from "three";
import type { Drive, MeshGround, Settings } from "surefoot/three";
import type { Cast } from "./cast.js";
import type { Controller, Wish } from "./controller.js";
import { find, make } from "./dom.js";
import { Footprints } from "./footprints.js";
import { REACH } from "./gauge.js";
import { Walker } from "./walker.js";

export const MODES = {
  off: { label: "Off", about: "No foot placement" },
  basic: { label: "Basic", about: "The usual one ray a foot" },
  full: { label: "Full", about: "Planned and planted" },
};

export type Mode = keyof typeof MODES;

/** A reading over this many metres is shown as bad. */
const NOTICEABLE = 0.02;

/** One of the views that stand side by side: the character with one `feet.mode`, its footprints and its readings. */
export class Lane {
  readonly mode: Mode;
  readonly element: HTMLElement;
  readonly object = new Group();
  walker: Walker | undefined;
  touchdowns = 0;
  readonly #footprints: Footprints;
  readonly #figures = { sink: make("dd"), hover: make("dd") };

  constructor(mode: Mode) {
    const { label, about } = MODES[mode];
    const figure = (name: string, title: string, value: HTMLElement): HTMLElement => {
      return make("div", { ariaDescription: title }, make("dt", {}, name), value);
    };
    const figures = [
      figure("Sinks", "The deepest that a sole has lately been in the ground", this.#figures.sink),
      figure("Hovers", "The highest that a planted sole has lately been above it", this.#figures.hover),
    ];
    const heading = make("hgroup", {}, make("h2", {}, label), make("p", {}, about));
    this.mode = mode;
    this.element = make("section", { className: "lane" }, make("div", { className: "card" }, heading, make("dl", {}, ...figures)));
    this.element.dataset.mode = mode;
    find("#lanes").append(this.element);
    this.#footprints = new Footprints(getComputedStyle(this.element).getPropertyValue("--tone"));
    this.object.add(this.#footprints.object);
  }

  /** If it throws, the lane is as it was. */
  wear(cast: Cast, ground: MeshGround, settings: Settings): void {
    const walker = new Walker(cast, ground, this.#own(settings));
    const isBiped = cast.blueprint.rig.anatomy.legs.length === 2;
    const print = new Vector3(0.05, 1, isBiped ? 0.12 : 0.06).multiplyScalar(cast.stature);
    walker.feet.addEventListener("footstep", (footstep) => {
      if (footstep.kind !== "touchdown") return;
      this.touchdowns++;
      this.#footprints.add(footstep, print);
    });
    this.walker?.dispose();
    this.walker = walker;
    this.touchdowns = 0;
    this.object.add(walker.root, walker.helper);
  }

  tune(settings: Settings): void {
    this.walker?.feet.setSettings(this.#own(settings));
  }

  advance(dt: number, drive: Drive, controller: Controller, wish: Wish): void {
    if (!this.walker) return;
    this.walker.advance(dt, drive, controller, wish);
    this.#footprints.advance(dt);
    const reading = this.walker.gauge.read(dt);
    for (const part of ["sink", "hover"] as const) {
      this.#figures[part].textContent = reading[part] < REACH ? `${(100 * reading[part]).toFixed(1)} cm` : `${100 * REACH}+ cm`;
      this.#figures[part].classList.toggle("bad", reading[part] > NOTICEABLE);
    }
  }

  #own(settings: Settings): Settings {
    return settings.clone().set("feet.mode", this.mode);
  }
}
