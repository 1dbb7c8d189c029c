// Styles, aim, grip, shoves and notes.

import assert from "node:assert/strict";
import test from "node:test";
import { Quaternion, Vector3 } from "three";
import { MeshGround, Settings, styleNames } from "surefoot/three";
import { box, DT, hero } from "./scene.js";

async function standing(drive) {
  const { model, feet } = await hero({ ground: new MeshGround(box("floor", 0, -100, 100)), drive });
  const { arms, head } = feet.blueprint.rig.anatomy;
  const run = (seconds) => {
    for (let frame = 0; frame < seconds / DT; frame++) feet.update(DT);
    model.updateMatrixWorld();
  };
  run(0.1);
  return { feet, run, head: feet.joints[head], hands: arms.map(({ wrist }) => feet.joints[wrist]) };
}

const place = (joint) => joint.getWorldPosition(new Vector3());

test("a style outlasts a change of drive, and a bad one is refused", async () => {
  const { feet, run, head } = await standing("procedural");
  const upright = place(head).y;
  assert.equal(styleNames().length, 8);
  feet.setStyles({ sneak: 1 });
  assert.throws(() => feet.setStyles({ sneek: 1 }), /no style `sneek`/);
  assert.throws(() => feet.setStyles({ old: 2 }), /from 0 to 1/);
  feet.drive = "clips";
  run(2);
  assert.ok(place(head).y < upright - 0.2);
  feet.setStyles([[new Settings({ "body.hip_height": -0.2 }), 0.5]]);
  run(3);
  assert.ok(Math.abs(upright - 0.1 - place(head).y) < 0.02);
});

test("it aims, grips, and reels from a shove", async () => {
  const { feet, run, head, hands: [left, right] } = await standing("procedural");
  const axis = new Vector3(0, -1, 0).applyQuaternion(right.getWorldQuaternion(new Quaternion()).invert());
  const [point, position] = [new Vector3(2, 2, 9), axis.clone().multiplyScalar(-0.3)];
  Object.assign(feet.input, { aim: { point, joint: right, axis }, grip: { hand: left, joint: right, position } });
  run(1);
  assert.ok(axis.clone().transformDirection(right.matrixWorld).angleTo(point.clone().sub(place(right))) < 0.01);
  assert.ok(right.localToWorld(position.clone()).distanceTo(place(left)) < 0.005);
  const before = place(head);
  feet.shove(head, new Vector3(2, 0, 0));
  run(0.3);
  assert.ok(place(head).x > before.x + 0.2);
});

test("a setting that has no effect is warned of once", async (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  for (const { feet, run } of [await standing("clips"), await standing("clips")]) {
    feet.setSettings(new Settings({ "body.arm_swing": 2 }));
    run(0.1);
  }
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments), [["surefoot: `body.arm_swing` has no effect while a graph plays clips"]]);
});
