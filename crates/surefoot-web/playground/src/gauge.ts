import { Mesh, type Object3D, Ray, SkinnedMesh, Vector3 } from "three";
import type { MeshGround, Surefoot } from "surefoot/three";

/** Vertices this near the lowest of a foot at rest are its sole. */
const SOLE = 0.03;
/** The directions in which a sole's outermost vertices are sought. */
const OUTLINE = 12;
/** The farthest in or out of the ground that is measured. */
export const REACH = 0.5;
/** A vertex that is less deep than this is not worth a search for a shorter way out. */
const SHALLOW = 0.002;
/** A sole this near the ground bears weight, and one this far from it has been lifted. */
const [TOUCH, LIFTED] = [0.01, 0.02];
/** Seconds. A body that has no foot down for longer, and has not jumped, is gliding. */
const MAX_AFLOAT = 0.35;
const DOWN = new Vector3(0, -1, 0);
const SIDEWAYS = [new Vector3(1, 0, 0), new Vector3(-1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)];

interface Vertex {
  mesh: Mesh;
  index: number;
  rest: Vector3;
}

/** Where a vertex is in one frame. */
interface Sample {
  place: Vector3;
  gap: number;
  /** What is under it, and its place in the frame of that, since a platform carries a planted foot along. */
  under?: { surface: Object3D; local: Vector3 };
}

/** The soles in one frame, in metres. */
export interface Contact {
  /** How deep any sole is in the ground. */
  sink: number;
  /** How far a planted sole is above it. */
  hover: number;
  /** How far the stillest point of each touching or gliding sole has gone since the frame before, added up. */
  slid: number;
  touchdowns: number;
}

/** Measures the soles as three draws them against the ground. */
export class Gauge {
  /** The height of the soles at rest. It is infinite if no mesh follows the feet. */
  readonly restLevel: number;
  readonly #feet: Surefoot;
  readonly #ground: MeshGround;
  readonly #soles: Vertex[][];
  readonly #isDown: boolean[];
  #last: Sample[][] = [];
  /** Seconds for which no foot has been down. */
  #afloat = 0;

  /** The model must be at rest, and its matrices up to date. */
  constructor(feet: Surefoot, ground: MeshGround) {
    this.#feet = feet;
    this.#ground = ground;
    this.#soles = feet.blueprint.rig.anatomy.legs.map(({ joints, foot }) => {
      return soleOf(feet.model, [joints.at(-1) ?? foot, foot].map((joint) => feet.joints[joint]));
    });
    this.restLevel = Math.min(...this.#soles.flat().map(({ rest }) => rest.y));
    this.#isDown = this.#soles.map(() => true);
  }

  read(dt: number, grounded: boolean): Contact {
    const soles = this.#soles.map((sole) => sole.map((vertex) => this.#sample(placeOf(vertex))));
    const gaps = soles.map((sole) => Math.min(...sole.map(({ gap }) => gap)));
    const planted = gaps.filter((gap, leg) => gap < Infinity && this.#feet.character.isPlanted(leg));
    this.#afloat = grounded && gaps.every((gap) => gap > TOUCH) ? this.#afloat + dt : 0;
    let [slid, touchdowns] = [0, 0];
    for (const [leg, gap] of gaps.entries()) {
      slid += slideOf(this.#last[leg] ?? [], soles[leg], this.#afloat > MAX_AFLOAT);
      if (gap < TOUCH && !this.#isDown[leg]) touchdowns++;
      this.#isDown[leg] = gap < (this.#isDown[leg] ? LIFTED : TOUCH);
    }
    this.#last = soles;
    return { sink: -Math.min(0, ...gaps), hover: Math.max(0, ...planted), slid, touchdowns };
  }

  /** Has the next frame start afresh, as after a teleport. */
  cut(): void {
    this.#last = [];
  }

  #sample(place: Vector3): Sample {
    const hit = this.#ground.cast({ ray: new Ray(place.clone().addScaledVector(DOWN, -REACH), DOWN), length: 2 * REACH });
    const gap = hit ? this.#wayOut(place, (place.y - hit.point.y) * hit.normal.y) : REACH;
    return { place, gap, under: hit?.surface && { surface: hit.surface, local: hit.surface.worldToLocal(place.clone()) } };
  }

  /** Under the ground a `gap` is negative, and is the shortest way out, which for a toe in a riser is sideways. */
  #wayOut(point: Vector3, gap: number): number {
    if (gap > -SHALLOW) return gap;
    const exits = SIDEWAYS.map((way) => this.#ground.cast({ ray: new Ray(point, way), length: -gap }));
    return Math.max(gap, ...exits.map((exit) => -(exit?.point.distanceTo(point) ?? Infinity)));
  }
}

/** A foot that rolls or pivots has a still point. One that is only just touching bears little weight. */
function slideOf(before: readonly Sample[], now: readonly Sample[], isGliding: boolean): number {
  const moves = before.map(({ place, gap, under }, index) => {
    const from = under ? under.surface.localToWorld(under.local.clone()) : place;
    return { gap: Math.max(gap, now[index].gap), travel: now[index].place.clone().sub(from).setY(0).length() };
  });
  const touching = moves.filter(({ gap }) => isGliding || gap < TOUCH);
  if (touching.length === 0) return 0;
  const load = isGliding ? 1 : Math.min(1 - Math.min(...touching.map(({ gap }) => gap)) / TOUCH, 1);
  return load * Math.min(...touching.map(({ travel }) => travel));
}

function placeOf({ mesh, index }: Omit<Vertex, "rest">): Vector3 {
  return mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld);
}

/** The outline and the lowest point of what hangs from `carriers`. A foot need not hang from its shin. */
function soleOf(model: Object3D, carriers: readonly Object3D[]): Vertex[] {
  const below = new Set<Object3D>();
  for (const carrier of carriers) carrier.traverse((node) => below.add(node));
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
