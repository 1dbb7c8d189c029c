// three keeps no rest pose: a mixer overwrites it. It can still be had from the mixer, the file, or a skin's inverse binds.

import { type AnimationMixer, Matrix4, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from "three";
import { isMesh, isSkinned } from "./geometry.js";
import { type LoadedModel, parserOf, sceneOf } from "./model.js";
import { savedBy } from "./mixer.js";
import { vrmOf } from "./vrm.js";

/** Radians by which a joint must be turned from its rest for the model to count as posed. */
const POSED = 0.01;
/** A bind whose size differs from its bone's by more than this share is in some other space. */
const SAME_SIZE = 0.05;

/** @internal A joint at rest. */
export interface Rest {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
  inModel: Matrix4;
}

/** Without a scale it keeps the one that it has now, which a game may have set on purpose. */
type Local = Pick<Rest, "position" | "quaternion"> & { scale?: Vector3 };

/** @internal The rest of each of `nodes`, which come parents first. A model that has not been posed is taken as it is. */
export function restOf(model: LoadedModel, nodes: readonly Object3D[], mixer?: AnimationMixer): Rest[] {
  const now = compose(nodes, (node) => node);
  const saved = mixer && !vrmOf(model) ? savedBy(mixer) : undefined;
  if (saved && nodes.some((node) => saved.has(node))) return compose(nodes, (node) => saved.get(node) ?? node);
  const stated = inVrm(model) ?? inFile(model, nodes);
  // Some files are saved in another pose than their skin's, so that is the last resort.
  if (!stated && mixer) return now;
  const rest = compose(nodes, stated ? (node) => stated.get(node) ?? node : bound(sceneOf(model), nodes, now));
  return rest.some(({ quaternion }, joint) => quaternion.angleTo(now[joint].quaternion) > POSED) ? rest : now;
}

function compose(nodes: readonly Object3D[], localOf: (node: Object3D, parent: Matrix4) => Local): Rest[] {
  const matrices = new Map<Object3D | null, Matrix4>();
  return nodes.map((node) => {
    const parent = matrices.get(node.parent) ?? new Matrix4();
    const { position, quaternion, scale = node.scale } = localOf(node, parent);
    const inModel = new Matrix4().compose(position, quaternion, scale).premultiply(parent);
    matrices.set(node, inModel);
    return { position: position.clone(), quaternion: quaternion.clone(), scale: scale.clone(), inModel };
  });
}

function fromArrays(position: readonly number[] = [0, 0, 0], rotation: readonly number[] = [0, 0, 0, 1]): Local {
  return { position: new Vector3().fromArray(position), quaternion: new Quaternion().fromArray(rotation) };
}

function fromMatrix(matrix: Matrix4): Local {
  const local = fromArrays();
  matrix.decompose(local.position, local.quaternion, new Vector3());
  local.quaternion.normalize();
  return local;
}

function inVrm(model: LoadedModel): Map<Object3D, Local> | undefined {
  const humanoid = vrmOf(model)?.humanoid;
  const bones = Object.entries(humanoid?.rawHumanBones ?? {});
  const localOf = (bone: string): Local => fromArrays(humanoid?.rawRestPose[bone]?.position, humanoid?.rawRestPose[bone]?.rotation);
  return humanoid && new Map(bones.map(([bone, { node }]) => [node, localOf(bone)]));
}

function inFile(model: LoadedModel, nodes: readonly Object3D[]): Map<Object3D, Local> | undefined {
  const parser = parserOf(model);
  const keyed = new Set(model.animations?.flatMap(({ tracks }) => tracks.map(({ name }) => name)));
  const stated = nodes.flatMap((node) => {
    const saved = parser?.json?.nodes?.[parser.associations?.get(node)?.nodes ?? -1];
    if (!saved) return [];
    const { matrix, translation, rotation, scale = [1, 1, 1] } = saved;
    if (matrix) return [[node, fromMatrix(new Matrix4().fromArray(matrix))] as const];
    const size = keyed.has(`${node.name}.scale`) ? new Vector3().fromArray(scale) : undefined;
    return [[node, { ...fromArrays(translation, rotation), scale: size }] as const];
  });
  return stated.length > 0 ? new Map(stated) : undefined;
}

/** Each bone as its skin was bound to it. What no skin follows stays as it is. */
function bound(scene: Object3D, nodes: readonly Object3D[], now: readonly Rest[]): (node: Object3D, parent: Matrix4) => Local {
  const binds = new Map<Object3D, Matrix4>();
  const matrixOf = (node: Object3D | null): Matrix4 => now[nodes.indexOf(node as Object3D)]?.inModel ?? new Matrix4();
  scene.traverse((mesh) => {
    if (!isMesh(mesh) || !isSkinned(mesh)) return;
    const { bones, boneInverses } = mesh.skeleton;
    const top = nodes.find((node) => bones.some((bone) => bone === node));
    if (!top) return;
    const bindOf = (bone: number): Matrix4 => boneInverses[bone].clone().invert();
    const space = spaceOf(mesh, bindOf(bones.findIndex((bone) => bone === top)), binds.get(top) ?? matrixOf(top), matrixOf);
    bones.forEach((bone, index) => {
      if (!binds.has(bone) && boneInverses[index].determinant() !== 0) binds.set(bone, bindOf(index).premultiply(space));
    });
  });
  return (node, parent) => {
    const bind = binds.get(node);
    const local = bind && fromMatrix(parent.clone().invert().multiply(bind));
    return local && Number.isFinite(local.position.length() + local.quaternion.length()) ? local : node;
  };
}

/**
 * Exporters bind in the model's space, the mesh's or the armature's. It is the one that puts the skin's top bone nearest
 * to where it is. If none gives that its size, as for a quantised mesh, the top bone is taken to be at rest.
 */
function spaceOf(mesh: SkinnedMesh, bind: Matrix4, top: Matrix4, matrixOf: (node: Object3D | null) => Matrix4): Matrix4 {
  const own = new Matrix4().compose(mesh.position, mesh.quaternion, mesh.scale).premultiply(matrixOf(mesh.parent));
  const armatures = mesh.skeleton.bones.filter(({ parent }) => !(parent && "isBone" in parent)).map(({ parent }) => matrixOf(parent));
  const spaces = [new Matrix4(), own.multiply(mesh.bindMatrix.clone().invert()), ...armatures].map((space) => {
    const placed = space.clone().multiply(bind);
    const [there, here] = [fromMatrix(placed), fromMatrix(top)];
    const apart = there.position.distanceTo(here.position) / (there.position.length() + here.position.length() || 1);
    const isSized = Math.abs(placed.getMaxScaleOnAxis() / top.getMaxScaleOnAxis() - 1) < SAME_SIZE;
    return { space, misfit: isSized ? there.quaternion.angleTo(here.quaternion) + apart : Infinity };
  });
  const best = spaces.reduce((least, each) => (each.misfit < least.misfit ? each : least));
  return best.misfit < Infinity ? best.space : top.clone().multiply(bind.clone().invert());
}
