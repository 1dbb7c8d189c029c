import { MathUtils } from "three";
import { init } from "surefoot/three";
import { Controller } from "./controller.js";
import { Course } from "./course.js";
import { find, offer, reasonOf, Switch, tell } from "./dom.js";
import { Lane, type Mode, MODES } from "./lane.js";
import { Orbit } from "./orbit.js";
import { Pilot } from "./pilot.js";
import { Stage } from "./stage.js";
import { Wardrobe } from "./wardrobe.js";

/** A slower frame than this slows the game instead, as after the tab has been hidden. */
const LONGEST_FRAME = 0.2;
/** The controller's longest step. */
const LONGEST_STEP = 1 / 50;
const SLOW_MOTION = 0.25;
/** Metres from the camera within which a click finds the ground. */
const CLICK_REACH = 60;

function start(): void {
  const canvas = find<HTMLCanvasElement>("canvas");
  const [stage, course, pilot] = [new Stage(canvas), new Course(), new Pilot()];
  const controller = new Controller(course.ground);
  const lanes = [new Lane("off"), new Lane("basic"), new Lane("full")];
  const wardrobe = new Wardrobe(lanes, course.ground, () => {
    controller.restart();
    pilot.restart();
    orbit.cut();
  });
  const [slow, probes, readout] = [new Switch("#slow"), new Switch("#probes"), find("#readout")];
  const orbit = new Orbit(canvas, (event) => {
    const box = lanes.map(({ element }) => element.getBoundingClientRect()).find((each) => holds(each, event));
    const hit = box && course.ground.cast({ ray: orbit.rayAt(event, box), length: CLICK_REACH });
    if (hit) pilot.goTo(hit.point);
  });
  stage.scene.add(course.object, ...lanes.map(({ object }) => object));
  offerViews(lanes, "all");

  const advance = (dt: number, stature: number): void => {
    const wish = pilot.wish(dt, controller.root, Math.sqrt(stature), orbit.yaw);
    course.advance(dt);
    controller.advance(dt, wish);
    for (const lane of lanes) lane.advance(dt, wardrobe.drive, controller, wish);
  };

  let last: number | undefined;
  const frame = (now: number): void => {
    const elapsed = MathUtils.clamp((now - (last ?? now)) / 1000, 0, LONGEST_FRAME);
    const { walker, touchdowns } = lanes[2];
    last = now;
    if (walker && wardrobe.cast) {
      const dt = elapsed * (slow.isOn ? SLOW_MOTION : 1);
      const steps = Math.max(Math.ceil(dt / LONGEST_STEP), 1);
      const { position, rotation } = controller.root;
      for (let step = 0; step < steps; step++) {
        advance(dt / steps, wardrobe.cast.stature);
        orbit.follow(dt / steps, position, walker.size, pilot.tour.isOn ? rotation.y : undefined);
      }
      for (const lane of lanes) if (lane.walker) lane.walker.helper.visible = probes.isOn;
      stage.draw(lanes, orbit, position, walker.size);
      const { groundSpeed, isFalling } = walker.feet.locomotion;
      readout.textContent = `${isFalling ? "In the air · " : ""}${groundSpeed.toFixed(1)} m/s · ${touchdowns} steps`;
    }
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

function offerViews(lanes: readonly Lane[], chosen: Mode | "all"): void {
  const views = [{ value: "all", label: "Side by side" } as const, ...lanes.map(({ mode }) => ({ value: mode, ...MODES[mode] }))];
  for (const { element, mode } of lanes) element.hidden = chosen !== "all" && chosen !== mode;
  offer(find("#views"), views, chosen, (view) => offerViews(lanes, view));
}

function holds(box: DOMRect, { clientX, clientY }: PointerEvent): boolean {
  return clientX > box.left && clientX < box.right && clientY > box.top && clientY < box.bottom;
}

find("#tune").onclick = () => {
  const panel = find("#panel");
  panel.hidden = !panel.hidden;
  find("#tune").ariaExpanded = String(!panel.hidden);
};
addEventListener("error", ({ message }) => tell(`The playground has stopped: ${message}`, true));
init()
  .then(start)
  .catch((error: unknown) => tell(`The playground cannot start: ${reasonOf(error)}`, true));
