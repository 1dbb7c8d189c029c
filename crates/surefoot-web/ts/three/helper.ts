import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { DebugShape, Vec3 } from "../index.js";
import type { Surefoot } from "./surefoot.js";

/** Room for every probe that an update keeps, and the shapes of many legs. */
const MOST_LINES = 1024;
/** Half the size of a mark, as a share of the leg's length. */
const MARK = 0.035;
const COLOURS = {
  hit: new Color(0x22c55e),
  miss: new Color(0xef4444),
  target: new Color(0xfacc15),
  "joint-target": new Color(0xd946ef),
  planted: new Color(0x06b6d4),
  foreseen: new Color(0xf97316),
};
const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/**
 * Draws a character's probes (green, or red for a miss), ankle targets (yellow), knee targets (pink) and footholds (orange,
 * and blue once planted). Add it to the scene; it keeps itself up to date.
 */
export class SurefootHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #feet: Surefoot;
  readonly #positions = new BufferAttribute(new Float32Array(MOST_LINES * 6), 3);
  readonly #colours = new BufferAttribute(new Float32Array(MOST_LINES * 6), 3);
  /** Points are kept relative to this, so that they are exact far from the world's origin. */
  readonly #origin = new Vector3();
  #count = 0;

  /** The character keeps its probes for as long as the helper is visible. */
  constructor(feet: Surefoot) {
    const look = { vertexColors: true, depthTest: false, depthWrite: false, toneMapped: false, transparent: true };
    super(new BufferGeometry(), new LineBasicMaterial(look));
    this.#feet = feet;
    this.geometry.setAttribute("position", this.#positions).setAttribute("color", this.#colours).setDrawRange(0, 0);
    this.frustumCulled = false;
    feet.character.recordTraces(true);
  }

  /** The renderer calls it, and it then takes up the last update. */
  override updateMatrixWorld(): void {
    const { character, model, isAtWork } = this.#feet;
    this.#count = 0;
    if (isAtWork) character.recordTraces(this.visible);
    if (isAtWork && this.visible) {
      model.getWorldPosition(this.#origin);
      const mark = MARK * character.rig.legLength * model.matrixWorld.getMaxScaleOnAxis();
      for (const shape of character.debugShapes()) this.#draw(shape, mark);
    }
    this.matrixWorld.makeTranslation(this.#origin);
    this.geometry.setDrawRange(0, this.#count);
    this.#positions.needsUpdate = this.#colours.needsUpdate = true;
  }

  /** Frees what the renderer holds for it, and stops the character from keeping its probes. */
  override dispose(): void {
    // Older releases of three have none.
    super.dispose?.();
    if (this.#feet.isAtWork) this.#feet.character.recordTraces(false);
    this.geometry.dispose();
    this.material.dispose();
  }

  #draw(shape: DebugShape, mark: number): void {
    if (shape.kind === "trace") {
      const { probe, hit } = shape;
      this.#line(probe.origin, hit?.point ?? along(probe.origin, probe.direction, probe.length), COLOURS[hit ? "hit" : "miss"]);
      if (hit) this.#line(hit.point, along(hit.point, hit.normal, 2 * mark), COLOURS.target);
    } else if (shape.kind === "foothold") {
      const { corners, planted } = shape;
      const colour = COLOURS[planted ? "planted" : "foreseen"];
      corners.forEach((corner, index) => this.#line(corner, corners[(index + 1) % corners.length], colour));
    } else {
      for (const axis of AXES) {
        this.#line(along(shape.position, axis, -mark), along(shape.position, axis, mark), COLOURS[shape.kind]);
      }
    }
  }

  #line(from: Vec3, to: Vec3, { r, g, b }: Color): void {
    if (this.#count >= 2 * MOST_LINES) return;
    for (const [x, y, z] of [from, to]) {
      this.#positions.setXYZ(this.#count, x - this.#origin.x, y - this.#origin.y, z - this.#origin.z);
      this.#colours.setXYZ(this.#count++, r, g, b);
    }
  }
}

function along([x, y, z]: Vec3, [i, j, k]: Vec3, length: number): Vec3 {
  return [x + i * length, y + j * length, z + k * length];
}
