import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from "three";
import { type Ground, GroundGroup } from "../index.js";
import type { GroundHit, GroundProbe } from "./callback-ground.js";
import { isMesh, pointsOf } from "./geometry.js";
import { placementOf } from "./placement.js";

/** A surface whose scale has changed by more than this share is measured again. */
const RESCALED = 1e-4;

/** The models that have been made characters. */
const walkers = new WeakSet<Object3D>();

/** How an object is made ground. */
export interface MeshGroundOptions {
  /**
   * Merges all its meshes into one surface that stays where it is now, which suits a large level. By default each mesh
   * is a surface that is followed as it moves, and each costs a little on every update and every probe.
   */
  fixed?: boolean;
}

interface Surface {
  /** What `add` was given. */
  owner: Object3D;
  /** What footsteps name: the mesh, or the owner of merged meshes. */
  object: Object3D;
  /** What it was made of. */
  meshes: readonly Mesh[];
  /** How it was when last seen, unless it is fixed. */
  seen?: { matrix: Matrix4; scale: Vector3 };
}

/**
 * Ground made of a scene's meshes, with no physics engine. Any number of characters can share one.
 *
 * Hidden meshes count. Skinned meshes do not, nor does a character inside what is added, nor anything under an object
 * whose `userData.notGround` is true.
 * The triangles are copied, so add an object again after changing its geometry or its children.
 */
export class MeshGround {
  readonly #group = new GroundGroup();
  readonly #surfaces = new Map<number, Surface>();

  /** Adds each object, as {@link add} does with no options. */
  constructor(...objects: Object3D[]) {
    for (const object of objects) this.add(object);
  }

  /** Adds an object and all under it. */
  add(object: Object3D, { fixed = false }: MeshGroundOptions = {}): this {
    if (!object?.isObject3D) throw new Error("ground must be an Object3D, such as a glTF's `scene`");
    object.updateWorldMatrix(true, true);
    const meshes = meshesIn(object);
    if (meshes.length === 0) throw new Error(`"${object.name}" has no meshes that can be ground`);
    this.remove(object);
    if (fixed) this.#put({ owner: object, object, meshes }, new Matrix4());
    else for (const mesh of meshes) this.#follow(object, mesh);
    return this;
  }

  /** Takes away an object that was added, or one mesh of one that is not fixed. Feet that stand on it let go. */
  remove(object: Object3D): this {
    for (const [id, surface] of this.#surfaces) {
      if (surface.owner === object || surface.object === object) this.#drop(id);
    }
    return this;
  }

  /** The first thing that a probe meets. A simple controller needs no more than this. */
  cast({ ray, length, radius = 0 }: Omit<GroundProbe, "radius"> & { radius?: number }): GroundHit<Vector3> | undefined {
    const hit = this.current().cast({ origin: ray.origin.toArray(), direction: ray.direction.toArray(), length, radius });
    if (!hit) return undefined;
    const surface = hit.surface === undefined ? undefined : this.objectOf(hit.surface);
    return { point: new Vector3(...hit.point), normal: new Vector3(...hit.normal), surface };
  }

  /** Frees its memory now. */
  dispose(): void {
    this.#group.dispose();
  }

  /** @internal */
  current(): Ground {
    for (const [id, { owner, object, seen }] of this.#surfaces) {
      if (!seen) continue;
      object.updateWorldMatrix(true, false);
      if (seen.matrix.equals(object.matrixWorld)) continue;
      const scale = new Vector3();
      const placement = placementOf(object, scale);
      seen.matrix.copy(object.matrixWorld);
      if (scale.distanceTo(seen.scale) > RESCALED * scale.length()) this.#follow(owner, object as Mesh);
      else this.#group.setTransform(id, placement);
    }
    return this.#group;
  }

  /**
   * Leaves a character's own rigid meshes out, now and when more is added.
   * @internal
   */
  leaveOut(model: Object3D): void {
    walkers.add(model);
    const parts = new Set<Object3D>();
    model.traverse((part) => parts.add(part));
    for (const [id, surface] of [...this.#surfaces]) {
      const meshes = surface.meshes.filter((mesh) => !parts.has(mesh));
      if (parts.has(surface.owner) || meshes.length === surface.meshes.length) continue;
      if (meshes.length === 0) this.#drop(id);
      else this.#put({ ...surface, meshes }, new Matrix4());
    }
  }

  /** @internal */
  objectOf(surface: number): Object3D | undefined {
    return this.#surfaces.get(surface)?.object;
  }

  /** A surface only moves and turns, so any scale and shear go into its triangles. */
  #follow(owner: Object3D, mesh: Mesh): void {
    const seen = { matrix: mesh.matrixWorld.clone(), scale: new Vector3() };
    const { position, rotation } = placementOf(mesh, seen.scale);
    const rigid = new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));
    this.#put({ owner, object: mesh, meshes: [mesh], seen }, rigid.invert());
    this.#group.setTransform(mesh.id, { position, rotation });
  }

  #put(surface: Surface, fromWorld: Matrix4): void {
    const { id } = surface.object;
    const { points, triangles } = trianglesOf(surface.meshes, fromWorld);
    if (this.#surfaces.has(id)) this.#drop(id);
    this.#group.addTriangles(points, triangles, { surface: id });
    this.#surfaces.set(id, surface);
  }

  #drop(id: number): void {
    this.#group.remove(id);
    this.#surfaces.delete(id);
  }
}

function meshesIn(object: Object3D): Mesh[] {
  if (object.userData.notGround) return [];
  if ("isBatchedMesh" in object) throw new Error(`"${object.name}" is a BatchedMesh, which cannot be ground`);
  const own = isMesh(object) && !("isSkinnedMesh" in object) ? [object] : [];
  return [...own, ...object.children.filter((child) => !walkers.has(child)).flatMap(meshesIn)];
}

function trianglesOf(meshes: readonly Mesh[], fromWorld: Matrix4): { points: number[]; triangles: number[] } {
  const points: number[] = [];
  const triangles: number[] = [];
  const point = new Vector3();
  for (const mesh of meshes) {
    const [local, { index }] = [pointsOf(mesh), mesh.geometry];
    const corners = index?.count ?? local.length / 3;
    for (const instance of instancesOf(mesh)) {
      const matrix = instance.premultiply(mesh.matrixWorld).premultiply(fromWorld);
      const first = points.length / 3;
      for (let at = 0; at < local.length; at += 3) {
        point.fromArray(local, at).applyMatrix4(matrix).toArray(points, points.length);
      }
      for (let corner = 0; corner < corners - (corners % 3); corner++) {
        triangles.push(first + (index?.getX(corner) ?? corner));
      }
    }
  }
  return { points, triangles };
}

function instancesOf(mesh: Mesh): Matrix4[] {
  if (!("isInstancedMesh" in mesh)) return [new Matrix4()];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, instance) => new Matrix4().fromArray(instanceMatrix.array, instance * 16));
}
