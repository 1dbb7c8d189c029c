import type { AnimationClip, Object3D } from "three";
import { vrmOf } from "./vrm.js";

/**
 * What `GLTFLoader` gives, a `VRM` of three-vrm, or any object that holds a character, such as `FBXLoader` gives.
 * In `animations`, a file's only clip takes its `name` if nobody has named that.
 */
export type LoadedModel = Object3D | { scene: Object3D; animations?: readonly AnimationClip[]; name?: string; parser?: unknown };

/** @internal */
export interface Parser {
  json?: {
    nodes?: { translation?: number[]; rotation?: number[]; scale?: number[]; matrix?: number[] }[];
    extensions?: {
      VRM?: { humanoid?: { humanBones?: { bone?: string; node?: number }[] } };
      VRMC_vrm?: { humanoid?: { humanBones?: Record<string, { node?: number }> } };
    };
  };
  associations?: Map<unknown, { nodes?: number } | undefined>;
}

/** @internal */
export function sceneOf(model: LoadedModel): Object3D {
  const scene = model && "scene" in model ? model.scene : model;
  if (!scene?.isObject3D) throw new Error("the model must be an Object3D, or what GLTFLoader gives");
  return scene;
}

/** @internal */
export function parserOf(model: LoadedModel): Parser | undefined {
  return "parser" in model ? (model.parser as Parser | undefined) : undefined;
}

/** @internal The roles that a VRM file of either version gives to `nodes`. */
export function boneMapOf(model: LoadedModel, nodes: readonly Object3D[]): Record<string, number> {
  const bones = Object.entries(vrmOf(model)?.humanoid.rawHumanBones ?? {});
  if (bones.length > 0) return Object.fromEntries(bones.map(([bone, { node }]) => [bone, nodes.indexOf(node)]));
  const parser = parserOf(model);
  const { VRM, VRMC_vrm } = parser?.json?.extensions ?? {};
  const stated = [
    ...(VRM?.humanoid?.humanBones ?? []),
    ...Object.entries(VRMC_vrm?.humanoid?.humanBones ?? {}).map(([bone, { node }]) => ({ bone, node })),
  ];
  const inFile = nodes.map((node) => parser?.associations?.get(node)?.nodes);
  const found = stated.flatMap(({ bone, node }) => {
    return bone && node !== undefined && inFile.includes(node) ? [[bone, inFile.indexOf(node)] as const] : [];
  });
  return Object.fromEntries(found);
}
