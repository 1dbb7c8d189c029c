/**
 * Makes any rigged character walk on any ground, in any engine. For three.js, import `surefoot/three` instead.
 *
 * Metres, seconds and radians; right-handed axes with +Y up; quaternions as `[x, y, z, w]`. Settings and
 * `Locomotion.direction` have degrees.
 *
 * Later versions may add members to whatever the library gives, and words to its lists of kinds and roles.
 *
 * @module
 */

export type { Body, Joint, RigidMesh, SkinnedMesh } from "./body.js";
export { Character, type CharacterOptions, type DebugShape, type Detail, type Footstep, type Locomotion } from "./character.js";
export { type AddedAnimations, type Animation, type ClipInfo, Clips, type ClipsOptions, type Role, type Track } from "./clips.js";
export { Graph, type GraphOptions } from "./graph.js";
export { type Ground, GroundGroup, type Hit, type Probe, type TrianglesOptions } from "./ground.js";
export { init, type WasmSource } from "./init.js";
export type { Aim, Effector, Grip, Input } from "./input.js";
export type { Numbers, Quat, Vec3, WorldTransform } from "./math.js";
export type { ActionOptions, Player, RootMotion } from "./player.js";
export { type Anatomy, type Arm, type Leg, POSE_STRIDE, Rig, type RigOptions, type Side } from "./rig.js";
export { type SettingKey, Settings, type SettingValue } from "./settings.js";
export { styleNames, type Styles } from "./styles.js";
