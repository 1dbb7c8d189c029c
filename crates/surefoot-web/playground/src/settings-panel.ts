import { type SettingKey, Settings, type SettingValue } from "surefoot/three";
import { find, make } from "./dom.js";

/** A range wider than this is only a bound, so a slider covers a few times the default instead. */
const WIDEST_SLIDER = 180;
/** It then reaches this many times the default, or this far in the setting's unit where that is 0. */
const SLIDER_REACH = 4;
const SLIDER_REACH_FROM_ZERO = 0.3;

/** Sets a key to what `read` gives, or back to its default. It is a function since what was typed may be refused. */
export type Change = (key: string, read: () => SettingValue | undefined) => void;

/** A control for every setting, built from the library's own list. */
export class SettingsPanel {
  readonly #refreshers: ((settings: Settings) => void)[] = [];

  constructor(change: Change) {
    // The lanes set the mode.
    const keys = Settings.keys().filter(({ name }) => name !== "feet.mode");
    const sections = new Set(keys.map(({ name }) => name.split(".")[0]));
    for (const section of sections) {
      const rows = keys.filter(({ name }) => name.startsWith(`${section}.`)).map((key) => this.#row(key, change));
      find("#settings").append(make("details", { open: section === "body" }, make("summary", {}, section), ...rows));
    }
  }

  show(settings: Settings): void {
    for (const refresh of this.#refreshers) refresh(settings);
  }

  #row(key: SettingKey, change: Change): HTMLElement {
    const { name, about, unit, defaultValue } = key;
    const controls = key.range ? numberControls(key, key.range, change) : [wordControl(key, change)];
    const field = Object.assign(controls[controls.length - 1], { id: name });
    const caption = name.split(".")[1].replaceAll("_", " ");
    const label = make("label", { htmlFor: name }, `${caption} `, make("small", {}, unit === "degrees" ? "°" : unit));
    const row = make("div", { className: "setting", title: about }, label, ...controls);
    this.#refreshers.push((settings) => {
      const value = settings.get(name);
      row.classList.toggle("changed", value !== undefined);
      field.value = value === undefined ? "" : field.type === "text" ? asToml(value) : String(value);
      if (key.range) controls[0].value = String(value ?? defaultValue);
    });
    return row;
  }
}

function numberControls(key: SettingKey, [least, most]: readonly [number, number], change: Change): HTMLInputElement[] {
  const usual = Number(key.defaultValue);
  const isBound = most > WIDEST_SLIDER || (key.unit !== "" && key.unit !== "degrees");
  const span = SLIDER_REACH * usual || SLIDER_REACH_FROM_ZERO;
  const [min, max] = isBound ? [Math.max(least, -span), Math.min(most, span)] : [least, most];
  const slider = make("input", { type: "range", min: String(min), max: String(max), step: "any", ariaLabel: key.name });
  const field = make("input", { type: "number", step: "any", placeholder: String(usual) });
  slider.oninput = () => change(key.name, () => Number(slider.valueAsNumber.toPrecision(3)));
  field.onchange = () => change(key.name, () => (field.value === "" ? undefined : field.valueAsNumber));
  return [slider, field];
}

function wordControl({ name, choices, defaultValue }: SettingKey, change: Change): HTMLInputElement | HTMLSelectElement {
  if (choices.length > 0) {
    const usual = make("option", { value: "" }, defaultValue === undefined ? "found" : `default: ${String(defaultValue)}`);
    const select = make("select", {}, usual, ...choices.map((choice) => make("option", {}, choice)));
    select.onchange = () => change(name, () => select.value || undefined);
    return select;
  }
  const field = make("input", { type: "text", placeholder: "found", spellcheck: false });
  field.onchange = () => change(name, () => fromTyped(name, field.value.trim()));
  return field;
}

/** A value as in a settings file, though a lone name needs no quotes. */
function fromTyped(name: string, typed: string): SettingValue | undefined {
  if (typed === "") return undefined;
  return /^([[{"']|[\d.]+$)/.test(typed) ? Settings.fromToml(`${name} = ${typed}`).get(name) : typed;
}

function asToml(value: SettingValue): string {
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(asToml).join(", ")}]`;
  const parts = Object.entries(value).map(([name, part]) => `${name} = ${asToml(part)}`);
  return `{ ${parts.join(", ")} }`;
}
