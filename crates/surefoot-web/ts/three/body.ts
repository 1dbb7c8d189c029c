import { Matrix4, type Object3D, type SkinnedMesh } from "three";
import type { Body, Joint } from "../index.js";
import { isMesh, isSkinned, numbersOf, pointsOf } from "./geometry.js";
import { boneMapOf, type LoadedModel, sceneOf } from "./model.js";
import type { Rest } from "./rest.js";
import { isVrmMachinery } from "./vrm.js";

/** @internal The objects under `root` that count as joints, parents first. */
export function jointsOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  const visit = (node: Object3D): void => {
    if (isPart(node) || isVrmMachinery(node)) return;
    nodes.push(node);
    node.children.forEach(visit);
  };
  root.children.forEach(visit);
  return nodes;
}

/** @internal Loaders strip dots and brackets from names. Settings files go by the name in the file. */
export function nameOf(node: Object3D): string {
  const { name } = node.userData;
  return typeof name === "string" ? name : node.name;
}

/** @internal The model in its rest pose. */
export function bodyOf(model: LoadedModel, nodes: readonly Object3D[], rest: readonly Rest[]): Body {
  const indices = new Map<Object3D | null, number>(nodes.map((node, index) => [node, index]));
  const joints = nodes.map(
    (node, index): Joint => ({
      name: nameOf(node),
      parent: indices.get(node.parent),
      translation: rest[index].position.toArray(),
      rotation: rest[index].quaternion.toArray(),
      scale: rest[index].scale.toArray(),
    }),
  );
  const meshes: NonNullable<Body["meshes"]>[number][] = [];
  sceneOf(model).traverse((node) => {
    if (!isMesh(node)) return;
    const joint = indices.get(node) ?? indices.get(node.parent);
    if (isSkinned(node)) meshes.push(skinOf(node, indices));
    else if (joint !== undefined) meshes.push({ joint, positions: pointsOf(node) });
  });
  return { joints, meshes, boneMap: boneMapOf(model, nodes) };
}

function skinOf(mesh: SkinnedMesh, indices: ReadonlyMap<Object3D | null, number>) {
  const { bones, boneInverses } = mesh.skeleton;
  const joints = bones.map((bone) => {
    const joint = indices.get(bone);
    if (joint !== undefined) return joint;
    const advice = "pass the object that holds both, and copy models with SkeletonUtils.clone";
    throw new Error(`mesh "${mesh.name}" follows the bone "${bone?.name}", which is not in the model: ${advice}`);
  });
  return {
    positions: pointsOf(mesh),
    influences: numbersOf(mesh.geometry.attributes.skinIndex, 4),
    weights: numbersOf(mesh.geometry.attributes.skinWeight, 4),
    joints,
    inverseBinds: boneInverses.flatMap((inverse) => new Matrix4().multiplyMatrices(inverse, mesh.bindMatrix).elements),
  };
}

/** Whether it only draws its parent, as each material's share of a glTF mesh does, or is a skin. */
function isPart(node: Object3D): boolean {
  if (!isMesh(node) || node.children.length > 0) return false;
  const { position, quaternion, scale } = node;
  const isAtParent = position.lengthSq() === 0 && quaternion.w === 1 && scale.toArray().every((part) => part === 1);
  return isSkinned(node) || (isAtParent && node.userData.name === undefined);
}
