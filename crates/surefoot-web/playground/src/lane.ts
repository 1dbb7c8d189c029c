import { Group, Vector3 } from "three";
import type { Drive, MeshGround, Settings } from "surefoot/three";
import type { Cast } from "./cast.js";
import type { Controller, Wish } from "./controller.js";
import { find, make } from "./dom.js";
import { Footprints } from "./footprints.js";
import { REACH } from "./gauge.js";
import type { Figure } from "./meter.js";
import { Walker } from "./walker.js";

export const MODES = {
  off: { label: "Off", about: "No foot placement" },
  basic: { label: "Basic", about: "The usual one ray a foot" },
  full: { label: "Full", about: "Planned and planted" },
};

export type Mode = keyof typeof MODES;

const centimetres = (metres: number): string => `${(100 * metres).toFixed(metres < 1 ? 1 : 0)} cm`;
const gap = (metres: number): string => (metres < REACH ? centimetres(metres) : `${100 * REACH}+ cm`);

const FIGURES: readonly { figure: Figure; label: string; about: string; format: (value: number) => string }[] = [
  { figure: "sink", label: "Sinks", about: "The deepest that a sole has lately been in the ground", format: gap },
  { figure: "hover", label: "Hovers", about: "The highest that a planted sole has lately been above it", format: gap },
  { figure: "slide", label: "Slides", about: "How far the feet have lately slid or glided, for each step", format: centimetres },
  { figure: "dip", label: "Dip", about: "The farthest that the hips have lately been below standing", format: centimetres },
  { figure: "jolt", label: "Jolt", about: "The hips' sharpest vertical acceleration of late", format: (g) => `${g.toFixed(1)} g` },
  { figure: "spread", label: "Spread", about: "The farthest apart that a pair of ankles has lately been", format: centimetres },
];

/** One of the views that stand side by side: the character with one `feet.mode`, its footprints and its readings. */
export class Lane {
  readonly mode: Mode;
  readonly element: HTMLElement;
  readonly object = new Group();
  walker: Walker | undefined;
  touchdowns = 0;
  readonly #footprints: Footprints;
  readonly #figures = FIGURES.map((each) => ({ ...each, value: make("dd") }));

  constructor(mode: Mode) {
    const { label, about } = MODES[mode];
    const figures = this.#figures.map((each) => make("div", { ariaDescription: each.about }, make("dt", {}, each.label), each.value));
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
    const { meter } = this.walker;
    const reading = meter.read(dt, controller.root.position, controller.grounded);
    for (const { figure, format, value } of this.#figures) {
      value.textContent = format(reading[figure]);
      value.classList.toggle("bad", reading[figure] > meter.limits[figure]);
    }
  }

  #own(settings: Settings): Settings {
    return settings.clone().set("feet.mode", this.mode);
  }
}
