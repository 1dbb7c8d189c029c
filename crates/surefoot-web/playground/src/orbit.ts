import { MathUtils, PerspectiveCamera, type Ray, Raycaster, Spherical, Vector2, Vector3 } from "three";
import { shortWay } from "./controller.js";

/** Where the tour is watched from: this far round from straight ahead of the character. */
const SIDE_ON = -1.72;
/** A press that moves fewer pixels than this is a click. */
const CLICK = 5;
/** Degrees, from the top of the view to its bottom. */
const FIELD = 32;
/** Radians for a pixel of dragging. */
const DRAG = { round: 0.007, down: 0.005 };
/** Radians from overhead. The second is just short of level, to stay above the floor. */
const TILTS = [0.3, 1.56] as const;
/** Times the distance at which the body fits the view, and the share by which a pixel of the wheel changes that. */
const DISTANCES = [0.4, 4] as const;
const WHEEL = 0.001;
/** Seconds after a drag for which it does not swing by itself. */
const HOLD = 8;
/** The rates, a second, at which it catches up. Height is slow, so that stairs do not jolt it. */
const FOLLOWING = { place: 20, height: 7, heading: 1.2 };

/** A camera that follows the character, and is turned by dragging. */
export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD, 1, 0.1, 120);
  readonly #round = new Spherical(1, 1.34, SIDE_ON);
  readonly #target = new Vector3();
  #dragged = 0;
  #isPlaced = false;
  /** Seconds until the camera swings by itself again. */
  #held = 0;

  constructor(canvas: HTMLElement, onClick: (event: PointerEvent) => void) {
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#dragged = 0;
    };
    canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      this.#dragged += Math.hypot(movementX, movementY);
      this.#round.theta -= DRAG.round * movementX;
      this.#round.phi = MathUtils.clamp(this.#round.phi - DRAG.down * movementY, ...TILTS);
      this.#held = HOLD;
    };
    canvas.onpointerup = (event) => this.#dragged < CLICK && event.button === 0 && onClick(event);
    canvas.onwheel = (event) => {
      this.#round.radius = MathUtils.clamp(this.#round.radius * Math.exp(WHEEL * event.deltaY), ...DISTANCES);
      event.preventDefault();
    };
  }

  get yaw(): number {
    return this.#round.theta;
  }

  /** Has the next `follow` jump to its place. */
  cut(): void {
    this.#isPlaced = false;
  }

  /** With a `heading`, it swings round to watch from the side. */
  follow(dt: number, position: Vector3, size: Vector3, heading: number | undefined): void {
    const share = (rate: number): number => (this.#isPlaced ? 1 - Math.exp(-rate * dt) : 1);
    const height = MathUtils.lerp(this.#target.y, position.y + 0.5 * size.y, share(FOLLOWING.height));
    this.#target.lerp(position, share(FOLLOWING.place)).setY(height);
    this.#held -= dt;
    if (heading !== undefined && this.#held < 0) {
      this.#round.theta += shortWay(heading + SIDE_ON - this.#round.theta) * share(FOLLOWING.heading);
    }
    this.#isPlaced = true;
  }

  /** Stands back far enough for a body of this size to fit a view of this shape. */
  frame(aspect: number, size: Vector3): void {
    const tall = Math.max(1.75 * size.y, (1.2 * Math.max(size.x, size.z, 1.2)) / aspect, 2.2);
    const distance = tall / 2 / Math.tan(MathUtils.degToRad(FIELD / 2));
    this.camera.position.setFromSpherical(this.#round).multiplyScalar(distance).add(this.#target);
    this.camera.lookAt(this.#target);
    this.camera.aspect = aspect;
    this.camera.updateProjectionMatrix();
  }

  /** The ray through a point of the page, in a view that fills `box`. */
  rayAt({ clientX, clientY }: PointerEvent, box: DOMRect): Ray {
    const caster = new Raycaster();
    const point = new Vector2((2 * (clientX - box.left)) / box.width - 1, 1 - (2 * (clientY - box.top)) / box.height);
    caster.setFromCamera(point, this.camera);
    return caster.ray;
  }
}
