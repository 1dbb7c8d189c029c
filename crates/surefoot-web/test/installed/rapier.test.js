// Rapier's own character controller runs up and down stairs, and the posture is measured on three's bones.

import assert from "node:assert/strict";
import test from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";
import { DT, hero } from "./scene.js";

const [STEPS, RISE, GOING, FIRST, LANDING] = [8, 0.17, 0.3, 3, 3];
const [RADIUS, HALF_HEIGHT, SKIN] = [0.3, 0.6, 0.01];
/** The limits of a play: metres, g and metres. */
const LIMITS = { dip: 0.24, jolt: 6, spread: 1.2 };
const END = FIRST + 2 * (STEPS - 1) * GOING + LANDING;

await RAPIER.init();

function heightAt(z) {
  return RISE * Math.min(Math.max(Math.floor(Math.min(z - FIRST, END - z) / GOING) + 1, 0), STEPS);
}

function physics() {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(30, 0.5, 30).setTranslation(0, -0.5, 0));
  for (let step = 0; step < STEPS; step++) {
    const tread = RAPIER.ColliderDesc.cuboid(2, RISE / 2, (END - FIRST) / 2 - step * GOING);
    world.createCollider(tread.setTranslation(0, (step + 0.5) * RISE, (FIRST + END) / 2));
  }
  const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(HALF_HEIGHT, RADIUS).setTranslation(0, HALF_HEIGHT + RADIUS + SKIN, 0));
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(0.3, 0.1, false);
  controller.enableSnapToGround(0.4);
  controller.setMaxSlopeClimbAngle(1.2);
  world.step();
  return { world, capsule, controller };
}

for (const [drive, speed] of [["procedural", 5], ["clips", 5], ["mixer", 4], ["clips", 1.5]]) {
  test(`the ${drive} drive keeps its posture up and down stairs at ${speed} m/s`, async (t) => {
    const { world, capsule, controller } = physics();
    const ground = ({ ray, length }) => {
      const hit = world.castRayAndGetNormal(new RAPIER.Ray(ray.origin, ray.direction), length, false, undefined, undefined, capsule);
      return hit && { point: ray.at(hit.timeOfImpact, new Vector3()), normal: hit.normal };
    };
    const { model, mixer, feet, action } = await hero({ drive, ground });
    if (drive === "mixer") action("Run_Forward").play();
    const { legs } = feet.blueprint.rig.anatomy;
    const place = (joint) => feet.joints[joint].getWorldPosition(new Vector3());
    const hips = () => place(legs[0].joints[0]).lerp(place(legs[1].joints[0]), 0.5);
    const [standing, heights, worst] = [hips().y, [], { dip: 0, jolt: 0, spread: 0 }];
    let [fall, highest] = [0, 0];
    for (let frame = 0; model.position.z < END + 3; frame++) {
      assert.ok(frame < 1200, "the controller is stuck");
      fall = (controller.computedGrounded() ? 0 : fall) - 9.81 * DT;
      controller.computeColliderMovement(capsule, { x: 0, y: fall * DT, z: frame < 30 ? 0 : speed * DT });
      const centre = new Vector3().copy(capsule.translation()).add(controller.computedMovement());
      capsule.setTranslation(centre);
      world.step();
      model.position.copy(centre).y -= HALF_HEIGHT + RADIUS + SKIN;
      feet.input.grounded = controller.computedGrounded();
      mixer.update(DT);
      feet.update(DT);

      const { y, z } = hips();
      const floor = Array.from({ length: 13 }, (_, ray) => heightAt(z + 0.05 * (ray - 6))).reduce((sum, each) => sum + each) / 13;
      heights.push(y);
      highest = Math.max(highest, floor);
      const jolt = frame < 30 ? 0 : Math.abs(y - 2 * heights.at(-3) + heights.at(-5)) / (2 * DT) ** 2 / 9.81;
      const now = { dip: standing + floor - y, jolt, spread: place(legs[0].foot).distanceTo(place(legs[1].foot)) };
      for (const figure of Object.keys(worst)) worst[figure] = Math.max(worst[figure], now[figure]);
    }
    t.diagnostic(Object.entries(worst).map(([figure, value]) => `${figure} ${value.toFixed(2)}`).join(", "));
    assert.ok(highest > STEPS * RISE - 0.01);
    assert.deepEqual(Object.keys(LIMITS).filter((figure) => !(worst[figure] <= LIMITS[figure])), []);
  });
}
