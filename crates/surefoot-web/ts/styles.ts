import * as wasm from "./generated/surefoot.js";
import { requireInit } from "./init.js";
import type { Settings } from "./settings.js";

/**
 * Ways of moving, each with a weight from 0 to 1. A style is the name of a preset, or settings for a leg of 0.85 m that
 * hold only numbers.
 *
 * @example { tired: 0.5, limp: 1 }
 * @example [[Settings.fromToml(text), 1], ["old", 0.3]]
 */
export type Styles = Readonly<Record<string, number>> | readonly (readonly [string | Settings, number])[];

/** The names of the presets. */
export function styleNames(): string[] {
  requireInit();
  return wasm.Styles.names() as string[];
}

/** @internal */
export function sendStyles(character: wasm.Character, styles: Styles): void {
  const list: readonly (readonly [string | Settings, number])[] = Array.isArray(styles) ? styles : Object.entries(styles);
  const blend = new wasm.Styles();
  try {
    for (const [style, weight] of list) {
      if (typeof style === "string") blend.add_preset(style, weight);
      else blend.add(style.inner, weight);
    }
    character.set_styles(blend);
  } finally {
    blend.free();
  }
}
