import { Mesh, type Object3D, Ray, SkinnedMesh, Vector3 } from "three";
import type { MeshGround, Surefoot } from "surefoot/three";

/** Seconds for which the worst reading stays. */
const MEMORY = 2.5;
/** Vertices this near the lowest of a foot at rest are its sole. */
const SOLE = 0.03;
/** The directions in which a sole's outermost vertices are sought. */
const OUTLINE = 12;
/** The farthest in or out of the ground that is measured. */
export const REACH = 0.5;
/** A vertex that is less deep than this is not worth a search for a shorter way out. */
const SHALLOW = 0.002;
const DOWN = new Vector3(0, -1, 0);
const SIDEWAYS = [new Vector3(1, 0, 0), new Vector3(-1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)];

interface Vertex {
  mesh: Mesh;
  index: number;
  rest: Vector3;
}

/** Metres. */
export interface Reading {
  /** How deep any sole is in the ground. */
  sink: number;
  /** How far a planted sole is above it. */
  hover: number;
}

/** Measures the soles as three draws them against the ground. */
export class Gauge {
  readonly #feet: Surefoot;
  readonly #ground: MeshGround;
  readonly #soles: Vertex[][];
  #readings: (Reading & { age: number })[] = [];

  /** The model must be at rest, and its matrices up to date. */
  constructor(feet: Surefoot, ground: MeshGround) {
    this.#feet = feet;
    this.#ground = ground;
    this.#soles = feet.blueprint.rig.anatomy.legs.map(({ joints }) => soleOf(feet.model, feet.joints[joints.at(-1) ?? 0]));
  }

  /** The worst of the last few seconds. */
  read(dt: number): Reading {
    const gaps = this.#soles.map((sole) => Math.min(...sole.map((vertex) => this.#gap(placeOf(vertex)))));
    const planted = gaps.filter((gap, leg) => gap < Infinity && this.#feet.character.isPlanted(leg));
    this.#readings = this.#readings.filter((reading) => (reading.age += dt) < MEMORY);
    this.#readings.push({ sink: -Math.min(0, ...gaps), hover: Math.max(0, ...planted), age: 0 });
    const worst = (part: keyof Reading): number => Math.max(0, ...this.#readings.map((reading) => reading[part]));
    return { sink: worst("sink"), hover: worst("hover") };
  }

  /** Under the ground it is negative: the shortest way out, which for a toe in a riser is sideways. */
  #gap(point: Vector3): number {
    const ray = new Ray(point.clone().addScaledVector(DOWN, -REACH), DOWN);
    const under = this.#ground.cast({ ray, length: 2 * REACH });
    const gap = under ? (point.y - under.point.y) * under.normal.y : REACH;
    if (gap > -SHALLOW) return gap;
    const exits = SIDEWAYS.map((way) => this.#ground.cast({ ray: new Ray(point, way), length: -gap }));
    return Math.max(gap, ...exits.map((exit) => -(exit?.point.distanceTo(point) ?? Infinity)));
  }
}

function placeOf({ mesh, index }: Omit<Vertex, "rest">): Vector3 {
  return mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld);
}

/** The outline and the lowest point of what hangs from `shin`. */
function soleOf(model: Object3D, shin: Object3D): Vertex[] {
  const below = new Set<Object3D>();
  shin.traverse((node) => below.add(node));
  const vertices: Vertex[] = [];
  model.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    for (let index = 0; index < mesh.geometry.attributes.position.count; index++) {
      if (below.has(carrierOf(mesh, index))) vertices.push({ mesh, index, rest: placeOf({ mesh, index }) });
    }
  });
  if (vertices.length === 0) return [];
  const farthest = (among: Vertex[], way: Vector3): Vertex => {
    return among.reduce((best, each) => (each.rest.dot(way) > best.rest.dot(way) ? each : best));
  };
  const lowest = farthest(vertices, DOWN);
  const sole = vertices.filter(({ rest }) => rest.y < lowest.rest.y + SOLE);
  const ways = Array.from({ length: OUTLINE }, (_, way) => (2 * Math.PI * way) / OUTLINE).flatMap((angle) => {
    return [-0.5, -20].map((dip) => new Vector3(Math.sin(angle), dip, Math.cos(angle)));
  });
  return [...new Set([lowest, ...ways.map((way) => farthest(sole, way))])];
}

function carrierOf(mesh: Mesh, vertex: number): Object3D {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!(mesh instanceof SkinnedMesh) || !skinWeight) return mesh;
  const weights = [0, 1, 2, 3].map((slot) => skinWeight.getComponent(vertex, slot));
  return mesh.skeleton.bones[skinIndex.getComponent(vertex, weights.indexOf(Math.max(...weights)))];
}
