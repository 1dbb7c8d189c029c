/**
 * Makes a three.js character walk on any ground.
 *
 * @module
 */

export { type Detail, init, type Locomotion, type SettingKey, Settings, type SettingValue, styleNames, type Styles } from "../index.js";
export { Blueprint, type BlueprintOptions } from "./blueprint.js";
export type { GroundCallback, GroundHit, GroundProbe } from "./callback-ground.js";
export { SurefootHelper } from "./helper.js";
export type { SurefootAim, SurefootEffector, SurefootGrip, SurefootInput } from "./input.js";
export { MeshGround, type MeshGroundOptions } from "./mesh-ground.js";
export type { LoadedModel } from "./model.js";
export { type Drive, type FootstepEvent, Surefoot, type SurefootEvents, type SurefootOptions } from "./surefoot.js";
