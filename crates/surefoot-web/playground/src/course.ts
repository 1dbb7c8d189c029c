import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  EdgesGeometry,
  ExtrudeGeometry,
  FrontSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshGround } from "surefoot/three";
import { makeFloor } from "./floor.js";

const WIDTH = 1.7;
/** How far apart the two straights of the circuit are. */
const ACROSS = 8;
const COLOURS = { stairs: 0xa9c6dc, rubble: 0xb4bac2, slope: 0xa5cbb4, blocks: 0xc3b8dd, moving: 0xefd9a0 };

/** A place on the tour, and the speed at which the eased controller goes to it. */
export interface Waypoint {
  place: Vector3;
  speed: number;
}

const waypoint = (x: number, z: number, speed: number): Waypoint => ({ place: new Vector3(x, 0, z), speed });

export const TOUR: readonly Waypoint[] = [
  waypoint(0, 0.2, 1.2),
  waypoint(0, 6.2, 0.7),
  waypoint(0, 11.6, 1.05),
  waypoint(1.5, 14, 1.3),
  waypoint(6.5, 14, 3.2),
  waypoint(ACROSS, 12.4, 2),
  waypoint(ACROSS, 2, 1.15),
  waypoint(ACROSS, -2.2, 0.95),
  waypoint(6.8, -3.6, 1.3),
  waypoint(1.2, -3.6, 1.2),
  waypoint(0, -2.4, 1.3),
];

/** A circuit of stairs, rubble, slopes and blocks, round a turntable and a lift. */
export class Course {
  readonly object = new Group();
  readonly ground = new MeshGround();
  readonly #turntable = solid(COLOURS.moving, new CylinderGeometry(1.5, 1.5, 0.16, 12).translate(0, 0.08, 0));
  readonly #lift = solid(COLOURS.moving, new BoxGeometry(2, 1.6, 2).translate(0, -0.8, 0));
  #seconds = 0;

  constructor() {
    const fixed = [
      makeFloor(),
      solid(COLOURS.stairs, stairs().translate(0, 0, 0.6)),
      solid(COLOURS.rubble, rubble().translate(0, 0, 7.6)),
      solid(COLOURS.slope, profile([[0, 0], [2.8, 1], [3.8, 1], [6.2, 0]]).translate(ACROSS, 0, 5.2)),
      solid(COLOURS.slope, bank().translate(ACROSS, 0, 3.2)),
      solid(COLOURS.slope, new SphereGeometry(5, 48, 8, 0, 2 * Math.PI, 0, 0.5).translate(4, -4.45, -4.2)),
      solid(COLOURS.blocks, blocks().translate(ACROSS, 0, -1.8)),
    ];
    this.#turntable.position.set(4, 0, 3);
    this.#lift.position.set(4, 0, 8.5);
    this.advance(0);
    this.object.add(...fixed, this.#turntable, this.#lift);
    for (const mesh of fixed) this.ground.add(mesh, { fixed: true });
    this.ground.add(this.#turntable).add(this.#lift);
  }

  advance(dt: number): void {
    this.#seconds += dt;
    this.#turntable.rotation.y = 0.5 * this.#seconds;
    this.#lift.position.y = 0.08 + 1.2 * MathUtils.smoothstep(Math.sin(0.6 * this.#seconds - 1), -0.5, 1);
  }
}

function solid(color: number, geometry: BufferGeometry): Mesh {
  const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, shadowSide: FrontSide, ...offset }));
  // Outlines tell one tread from the next where the light does not.
  const ink = new LineBasicMaterial({ color: new Color(color).multiplyScalar(0.42) });
  mesh.add(new LineSegments(new EdgesGeometry(geometry, 12), ink));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** A side view, as `[along, height]` from the floor and back to it, made as wide as the track. */
function profile(corners: readonly (readonly [number, number])[]): BufferGeometry {
  const shape = new Shape(corners.map(([along, height]) => new Vector2(along, height)));
  return new ExtrudeGeometry(shape, { depth: WIDTH, bevelEnabled: false }).translate(0, 0, -WIDTH / 2).rotateY(-Math.PI / 2);
}

function stairs(): BufferGeometry {
  const [steps, rise, going, length] = [7, 0.17, 0.3, 5];
  const up = Array.from({ length: 2 * steps }, (_, corner) => {
    return [Math.floor(corner / 2) * going, Math.ceil(corner / 2) * rise] as const;
  });
  return profile([...up, ...up.map(([along, height]) => [length - along, height] as const).reverse()]);
}

function rubble(): BufferGeometry {
  MathUtils.seededRandom(7);
  const between = (least: number, most: number): number => MathUtils.lerp(least, most, MathUtils.seededRandom());
  const stones = Array.from({ length: 27 }, (_, stone) => {
    const slab = new BoxGeometry(between(0.5, 0.66), 0.4, between(0.46, 0.6));
    slab.rotateY(between(-0.35, 0.35)).rotateX(between(-0.17, 0.17)).rotateZ(between(-0.17, 0.17));
    return slab.translate(((stone % 3) - 1) * 0.55, between(0.03, 0.17) - 0.2, Math.floor(stone / 3) * 0.44);
  });
  return mergeGeometries(stones);
}

/** A slope across the track, which one foot meets higher than the other. */
function bank(): BufferGeometry {
  return new BoxGeometry(2.4, 1, 2.6).translate(0, -0.5, 0).rotateZ(-0.28).translate(0, 0.14, 0);
}

function blocks(): BufferGeometry {
  const heights = [0.1, 0.22, 0.26, 0.12, 0.16, 0.3, 0.2, 0.08];
  const each = heights.map((height, block) => {
    return new BoxGeometry(WIDTH / 2, height, 0.7).translate(((block % 2) - 0.5) * (WIDTH / 2), height / 2, (block >> 1) * 0.7);
  });
  return mergeGeometries(each);
}
