// The triangles that a mesh draws, as surfaces of a ground.

import { type BatchedMesh, type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type Object3D } from "three";
import * as wasm from "../generated/surefoot.js";
import type { Handle } from "../handle.js";

/** @internal What the meshes of one ground share. */
export class Surfaces {
  readonly meshes: Handle<wasm.Meshes>;
  /** What footsteps name, for each surface. */
  readonly objects = new Map<number, Object3D>();
  #count = 0;

  constructor(meshes: Handle<wasm.Meshes>) {
    this.meshes = meshes;
  }

  name(object: Object3D): number {
    this.objects.set(this.#count, object);
    return this.#count++;
  }

  drop(surface: number): void {
    this.meshes.value.remove(surface);
    this.objects.delete(surface);
  }
}

/** @internal The copies of a geometry share its shapes, one for each set of ranges that is drawn. */
export type Shapes = WeakMap<BufferGeometry, Map<string, wasm.Shape>>;

interface Range {
  start: number;
  count: number;
}

/** three has no public way to list a batch's instances, or to see that one has moved. */
type Batch = BatchedMesh & {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _matricesTexture: { version: number; image: { data: Float32Array } };
};

interface Piece {
  surface: number;
  /** Which of a batch's geometries it is, or -1 while it is not drawn. */
  part: number;
  /** That of an instance. */
  matrix: Matrix4;
}

const [instance, world] = [new Matrix4(), new Matrix4()];

/** @internal A surface for a mesh, or one for each of its instances. */
export class Pieces {
  readonly #mesh: Mesh;
  readonly #instanced: InstancedMesh | undefined;
  readonly #batch: Batch | undefined;
  readonly #named: Object3D;
  readonly #surfaces: Surfaces;
  readonly #shapes: Shapes;
  readonly #pieces: Piece[] = [];
  /** What was drawn when it was last placed. */
  #geometry: BufferGeometry | undefined;
  readonly #range: Range = { start: 0, count: 0 };
  #version = 0;

  /** Footsteps name `named`. */
  constructor(mesh: Mesh, named: Object3D, surfaces: Surfaces, shapes: Shapes) {
    this.#mesh = mesh;
    this.#instanced = "isInstancedMesh" in mesh ? (mesh as InstancedMesh) : undefined;
    this.#batch = "isBatchedMesh" in mesh ? (mesh as Batch) : undefined;
    this.#named = named;
    this.#surfaces = surfaces;
    this.#shapes = shapes;
  }

  /** Whether it draws anything else than when it was placed, wherever it is. */
  get hasChanged(): boolean {
    if (this.#isReshaped) return true;
    if (!this.#instanced && !this.#batch) return false;
    if (this.#version !== this.#currentVersion || this.#pieces.length !== this.#count) return true;
    for (let index = 0; this.#batch && index < this.#pieces.length; index++) {
      if (this.#pieces[index].part !== this.#partOf(index)) return true;
    }
    return false;
  }

  /** Unless the mesh itself `hasMoved`, only the instances that have changed are placed again. */
  place(hasMoved: boolean): void {
    const mesh = this.#mesh;
    const isWhole = hasMoved || this.#isReshaped;
    const matrices = this.#instanced?.instanceMatrix.array ?? this.#batch?._matricesTexture.image.data;
    this.#cut(this.#count);
    let shape: wasm.Shape | undefined;
    for (let index = 0; index < this.#count; index++) {
      const isNew = index === this.#pieces.length;
      if (isNew) this.#pieces.push({ surface: this.#surfaces.name(this.#named), part: -1, matrix: new Matrix4() });
      const piece = this.#pieces[index];
      const part = this.#partOf(index);
      if (matrices) instance.fromArray(matrices, 16 * index);
      else instance.identity();
      if (!isWhole && !isNew && part === piece.part && instance.equals(piece.matrix)) continue;
      piece.part = part;
      piece.matrix.copy(instance);
      if (part < 0) {
        this.#surfaces.meshes.value.remove(piece.surface);
        continue;
      }
      if (this.#batch || !shape) shape = this.#shapeOf(part);
      const { elements } = world.multiplyMatrices(mesh.matrixWorld, instance);
      this.#surfaces.meshes.value.place(piece.surface, shape, elements as unknown as Float64Array);
    }
    this.#geometry = mesh.geometry;
    this.#range.start = mesh.geometry.drawRange.start;
    this.#range.count = mesh.geometry.drawRange.count;
    this.#version = this.#currentVersion;
  }

  clear(): void {
    this.#cut(0);
  }

  get #isReshaped(): boolean {
    const { geometry } = this.#mesh;
    return geometry !== this.#geometry || geometry.drawRange.start !== this.#range.start || geometry.drawRange.count !== this.#range.count;
  }

  get #count(): number {
    if (this.#instanced) return Math.min(this.#instanced.count, this.#instanced.instanceMatrix.count);
    return this.#batch?._instanceInfo.length ?? 1;
  }

  get #currentVersion(): number {
    return this.#instanced?.instanceMatrix.version ?? this.#batch?._matricesTexture.version ?? 0;
  }

  #partOf(index: number): number {
    const info = this.#batch?._instanceInfo[index];
    return !info ? 0 : info.active && info.visible ? info.geometryIndex : -1;
  }

  #cut(count: number): void {
    while (this.#pieces.length > count) this.#surfaces.drop((this.#pieces.pop() as Piece).surface);
  }

  #shapeOf(part: number): wasm.Shape {
    const { geometry } = this.#mesh;
    const ranges = this.#batch ? [this.#batch.getGeometryRangeAt(part) as Range] : drawnRanges(this.#mesh);
    const key = ranges.map(({ start, count }) => `${start}+${count}`).join();
    const known = this.#shapes.get(geometry) ?? new Map<string, wasm.Shape>();
    const shape = known.get(key) ?? shapeOf(geometry, ranges);
    this.#shapes.set(geometry, known.set(key, shape));
    return shape;
  }
}

/** With several materials, only the groups that have one are drawn. */
function drawnRanges({ geometry: { drawRange, groups }, material }: Mesh): Range[] {
  if (!Array.isArray(material)) return [drawRange];
  return groups.filter(({ materialIndex = 0 }) => material[materialIndex]).map((group) => {
    const start = Math.max(group.start, drawRange.start);
    return { start, count: Math.min(group.start + group.count, drawRange.start + drawRange.count) - start };
  });
}

/** It takes only the points that are used, since a batch has those of many meshes, and a buffer may have room to spare. */
function shapeOf({ index, attributes: { position } }: BufferGeometry, ranges: readonly Range[]): wasm.Shape {
  const [points, triangles]: number[][] = [[], []];
  const taken = new Map<number, number>();
  for (const { start, count } of ranges) {
    const end = Math.min(start + count, (index ?? position)?.count ?? 0);
    for (let corner = start; corner < end - ((end - start) % 3); corner++) {
      const vertex = index?.getX(corner) ?? corner;
      let point = index ? taken.get(vertex) : undefined;
      if (point === undefined) {
        point = points.push(position.getX(vertex), position.getY(vertex), position.itemSize > 2 ? position.getZ(vertex) : 0) / 3 - 1;
        if (index) taken.set(vertex, point);
      }
      triangles.push(point);
    }
  }
  return new wasm.Shape(new Float64Array(points), new Uint32Array(triangles));
}
