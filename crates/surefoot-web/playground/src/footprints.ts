import { CircleGeometry, Group, Matrix4, Mesh, MeshBasicMaterial, type Object3D, Vector3 } from "three";
import type { FootstepEvent } from "surefoot/three";

/** How long a print takes to fade. */
const SECONDS = 7;
const MOST = 64;
/** Metres over the ground, so that the two do not flicker. */
const PROUD = 0.003;
const OVAL = new CircleGeometry(1, 20).rotateX(-Math.PI / 2);

interface Print {
  mesh: Mesh<CircleGeometry, MeshBasicMaterial>;
  surface: Object3D;
  onSurface: Matrix4;
  age: number;
}

/** Fading marks where the footstep events say that feet landed. */
export class Footprints {
  readonly object = new Group();
  readonly #colour: string;
  readonly #prints: Print[] = [];

  constructor(colour: string) {
    this.#colour = colour;
  }

  add({ position, normal, forward, surface }: FootstepEvent, size: Vector3): void {
    if (!surface) return;
    const look = { color: this.#colour, transparent: true, depthWrite: false };
    const mesh = (this.#prints.length < MOST ? undefined : this.#prints.shift()?.mesh) ?? new Mesh(OVAL, new MeshBasicMaterial(look));
    const onSurface = new Matrix4().makeBasis(new Vector3().crossVectors(normal, forward), normal, forward).scale(size);
    onSurface.setPosition(position.clone().addScaledVector(normal, PROUD)).premultiply(surface.matrixWorld.clone().invert());
    mesh.matrixAutoUpdate = false;
    this.object.add(mesh);
    this.#prints.push({ mesh, surface, onSurface, age: 0 });
  }

  advance(dt: number): void {
    for (const print of this.#prints) {
      const { mesh, surface, onSurface } = print;
      print.age += dt;
      mesh.visible = print.age < SECONDS;
      mesh.material.opacity = 0.5 * (1 - print.age / SECONDS);
      mesh.matrix.multiplyMatrices(surface.matrixWorld, onSurface);
      mesh.matrixWorldNeedsUpdate = true;
    }
  }
}
