import * as wasm from "./generated/surefoot.js";
import { requireInit } from "./init.js";

/** A setting's value as it is written in a file: lengths in metres and angles in degrees. */
export type SettingValue = number | string | readonly SettingValue[] | { readonly [part: string]: SettingValue };

/** What one setting is and what it takes: enough to build an editor from. */
export interface SettingKey {
  /** The section and the field, as `"gait.stride"`. */
  readonly name: string;
  /** What it does, and what goes wrong when it is too high or too low. */
  readonly about: string;
  /** The unit of a number, as `"m/s"`. It is empty for a ratio. */
  readonly unit: string;
  /** The default for a leg of 0.85 m. There is none for what is found from the skeleton. */
  readonly defaultValue: SettingValue | undefined;
  /** The least and the most that it takes, if it takes a number. */
  readonly range: readonly [number, number] | undefined;
  /** The words that it takes, if it is a choice. */
  readonly choices: readonly string[];
}

/** Overrides for the defaults, by key. A character copies them, so pass them to `setSettings` after a change. */
export class Settings {
  /** @internal */
  inner: wasm.Settings;

  /**
   * It throws if a key is unknown, or its value is refused.
   *
   * @example new Settings({ "feet.mode": "basic", "gait.step_height": 0.08 })
   */
  constructor(overrides: Readonly<Record<string, SettingValue>> = {}) {
    requireInit();
    this.inner = new wasm.Settings();
    for (const [key, value] of Object.entries(overrides)) this.set(key, value);
  }

  /** Every setting, section by section. */
  static keys(): SettingKey[] {
    requireInit();
    return wasm.Settings.keys() as SettingKey[];
  }

  /** Reads the text of a settings file. */
  static fromToml(text: string): Settings {
    const settings = new Settings();
    settings.inner.free();
    settings.inner = wasm.Settings.from_toml(text);
    return settings;
  }

  /** The text of a settings file that holds the overrides and nothing else. */
  toToml(): string {
    return this.inner.to_toml();
  }

  /** The override for a key, or `undefined` if the default holds. */
  get(key: string): SettingValue | undefined {
    return this.inner.get(key) as SettingValue | undefined;
  }

  /** Overrides a setting. If it throws, nothing has changed. */
  set(key: string, value: SettingValue): this {
    this.inner.set(key, value);
    return this;
  }

  /** Drops the override for a key, so that its default holds again. */
  unset(key: string): this {
    this.inner.unset(key);
    return this;
  }

  /** A copy that can be changed on its own. */
  clone(): Settings {
    return Settings.fromToml(this.toToml());
  }
}
