import { MathUtils, Matrix4, Object3D, Ray, Vector3 } from "three";
import type { MeshGround } from "surefoot/three";
import { FLOOR_REACH } from "./floor.js";

/** The capsule's, in metres. */
const RADIUS = 0.22;
/** The tallest step that is walked up or down. */
const STEP = 0.4;
export const GRAVITY = 9.81;
/** Metres a second. */
const JUMP_SPEED = 3.6;
/** Metres a second squared, when it is eased. */
const ACCELERATION = 7;
/** Radians a second, when it is eased. */
const TURN_SPEED = 6;
/** The rate, a second, at which it closes on the way it should face. */
const TURNING = 8;
/** Metres that it keeps from a wall. */
const WALL_GAP = 0.03;
const DOWN = new Vector3(0, -1, 0);

/** What the player or the tour asks for. */
export interface Wish {
  velocity: Vector3;
  /** Whether to gather speed and turn as a person does. Most games take the velocity at once. */
  eased: boolean;
  crouch: boolean;
  jump: boolean;
  /** The name of a preset, or none. */
  style: string;
  /** A point to aim at, and the velocity of a shove. */
  aim?: Vector3;
  shove?: Vector3;
}

/** A plain capsule controller, as a small game has. It knows nothing of feet. */
export class Controller {
  /** At the bottom of the capsule, facing +Z. */
  readonly root = new Object3D();
  grounded = true;
  readonly #ground: MeshGround;
  readonly #velocity = new Vector3();
  #rising = 0;
  /** What it stands on, and where that was. */
  #carrier: { surface: Object3D; was: Matrix4 } | undefined;

  constructor(ground: MeshGround) {
    this.#ground = ground;
  }

  /** Stands at the start of the course. */
  restart(): void {
    this.root.position.set(0, 0, -0.5);
    this.root.rotation.y = this.#rising = 0;
    this.#velocity.setScalar(0);
    [this.grounded, this.#carrier] = [true, undefined];
  }

  advance(dt: number, wish: Wish): void {
    this.#ride();
    if (wish.eased) this.#velocity.add(wish.velocity.clone().sub(this.#velocity).clampLength(0, ACCELERATION * dt));
    else this.#velocity.copy(wish.velocity);
    if (wish.velocity.lengthSq() > 0) {
      const turn = shortWay(Math.atan2(wish.velocity.x, wish.velocity.z) - this.root.rotation.y);
      const maxTurn = wish.eased ? TURN_SPEED * dt : Math.PI;
      this.root.rotation.y += MathUtils.clamp(turn * (1 - Math.exp(-TURNING * dt)), -maxTurn, maxTurn);
    }
    // Twice, for a corner.
    this.#slideAlongWall(dt);
    this.#slideAlongWall(dt);
    this.root.position.addScaledVector(this.#velocity, dt).clampLength(0, FLOOR_REACH / 2);
    if (wish.jump && this.grounded) [this.grounded, this.#rising] = [false, JUMP_SPEED];
    this.#fall(dt);
  }

  #ride(): void {
    if (!this.#carrier) return;
    const { surface, was } = this.#carrier;
    surface.updateWorldMatrix(true, false);
    const move = new Matrix4().multiplyMatrices(surface.matrixWorld, was.invert());
    this.root.position.applyMatrix4(move);
    this.root.rotation.y += Math.atan2(move.elements[8], move.elements[10]);
  }

  #slideAlongWall(dt: number): void {
    const speed = this.#velocity.length();
    if (speed < 1e-6) return;
    const ray = new Ray(this.#above(STEP + RADIUS), this.#velocity.clone().normalize());
    const wall = this.#ground.cast({ ray, length: speed * dt + WALL_GAP, radius: RADIUS })?.normal.setY(0).normalize();
    if (wall) this.#velocity.addScaledVector(wall, -Math.min(this.#velocity.dot(wall), 0));
  }

  #fall(dt: number): void {
    const { position } = this.root;
    const drop = this.grounded ? STEP : -(this.#rising - (GRAVITY * dt) / 2) * dt;
    const ray = new Ray(this.#above(STEP + RADIUS), DOWN);
    const hit = drop > 0 ? this.#ground.cast({ ray, length: STEP + drop, radius: RADIUS }) : undefined;
    if (hit) {
      const aside = Math.hypot(hit.point.x - position.x, hit.point.z - position.z);
      position.y = hit.point.y + Math.sqrt(Math.max(RADIUS ** 2 - aside ** 2, 0)) - RADIUS;
    } else if (!this.grounded) {
      position.y -= drop;
    }
    this.#rising = hit ? 0 : this.#rising - GRAVITY * dt;
    this.grounded = hit !== undefined;
    this.#carrier = hit?.surface && { surface: hit.surface, was: hit.surface.matrixWorld.clone() };
  }

  #above(height: number): Vector3 {
    return this.root.position.clone().addScaledVector(DOWN, -height);
  }
}

/** The same turn, between a half turn left and a half turn right. */
export function shortWay(angle: number): number {
  return MathUtils.euclideanModulo(angle + Math.PI, 2 * Math.PI) - Math.PI;
}
