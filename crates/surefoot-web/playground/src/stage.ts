import { Color, DirectionalLight, Fog, HemisphereLight, NeutralToneMapping, Scene, Vector3, WebGLRenderer } from "three";
import type { Lane } from "./lane.js";
import type { Orbit } from "./orbit.js";

const SKY = new Color(0xe9eff3);
const TO_SUN = new Vector3(-6, 10, -3.5);
/** Metres round the character within which shadows fall. */
const SHADED = 7;

/** The light, and one view of the same scene for each lane. */
export class Stage {
  readonly scene = new Scene();
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xfff4e4, 2.1);

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.setScissorTest(true);
    this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow, { bias: -0.0005, normalBias: 0.02, radius: 2.5 }).mapSize.setScalar(2048);
    Object.assign(this.#sun.shadow.camera, { left: -SHADED, right: SHADED, top: SHADED, bottom: -SHADED, far: 30 });
    Object.assign(this.scene, { background: SKY, fog: new Fog(SKY, 10, 34), matrixWorldAutoUpdate: false });
    this.scene.add(this.#sun, this.#sun.target, new HemisphereLight(0xe8f1ff, 0xc9c2b8, 1.65));
  }

  draw(lanes: readonly Lane[], orbit: Orbit, centre: Vector3, size: Vector3): void {
    const renderer = this.#renderer;
    const whole = renderer.domElement.getBoundingClientRect();
    const ratio = Math.min(devicePixelRatio, 2);
    const { width, height } = renderer.domElement;
    if (width !== Math.floor(whole.width * ratio) || height !== Math.floor(whole.height * ratio)) {
      renderer.setDrawingBufferSize(whole.width, whole.height, ratio);
    }
    // In whole steps, so that the edges of shadows do not crawl.
    this.#sun.position.addVectors(this.#sun.target.position.copy(centre).round(), TO_SUN);
    for (const child of this.scene.children) child.updateMatrixWorld();
    for (const lane of lanes) {
      const box = lane.element.getBoundingClientRect();
      if (box.width * box.height === 0) continue;
      for (const other of lanes) other.object.visible = other === lane;
      const view = [box.left - whole.left, whole.bottom - box.bottom, box.width, box.height] as const;
      renderer.setViewport(...view);
      renderer.setScissor(...view);
      orbit.frame(box.width / box.height, size);
      renderer.render(this.scene, orbit.camera);
    }
  }
}
