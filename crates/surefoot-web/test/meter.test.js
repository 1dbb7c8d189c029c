// The playground's meter, on poses that are made here.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BoxGeometry, Mesh } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { init, MeshGround, Surefoot } from "surefoot/three";
import { runnerImport } from "vite";
import { packageFolder } from "../scripts/cargo.js";

const playground = join(packageFolder, "playground");
const { Meter } = (await runnerImport(join(playground, "src/meter.ts"))).module;
await init();

/** Measures two seconds in which `act` poses the mannequin. It returns false while that is in the air. */
async function measure(act, fps = 60) {
  const bytes = new Uint8Array(readFileSync(join(playground, "public/bodies/mannequin.glb")));
  const gltf = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const [model, floor] = [gltf.scene, new Mesh(new BoxGeometry(40, 1, 40).translate(0, -0.5, 0))];
  const ground = new MeshGround(floor);
  model.updateMatrixWorld();
  const meter = new Meter(new Surefoot(gltf, { ground, drive: "procedural" }), ground, 1);
  let reading;
  for (let frame = 0; frame <= 2 * fps; frame++) {
    const grounded = act({ time: frame / fps, model, floor, joint: (name) => model.getObjectByName(name) }) !== false;
    model.updateMatrixWorld();
    reading = meter.read(1 / fps, model.position, grounded);
  }
  return { ...reading, faults: Object.keys(reading).filter((figure) => reading[figure] > meter.limits[figure]) };
}

function assertNear(value, expected, tolerance) {
  assert.ok(Math.abs(value - expected) < tolerance, `${value} is not ${expected}`);
}

/** The shins lie level behind the knees, and the soles stay flat on the ground. */
function kneel({ model, joint }) {
  for (const side of ["l", "r"]) {
    joint(`shin_${side}`).rotation.x = Math.PI / 2;
    joint(`foot_${side}`).rotation.x = -Math.PI / 2;
  }
  model.position.y = -0.44;
}

test("a body that stands, or rides a platform, has no fault", async () => {
  const reading = await measure(({ time, model, floor }) => void (model.position.x = floor.position.x = time));
  assert.deepEqual(reading.faults, []);
  assertNear(reading.spread, 0.192, 0.001);
});

test("a body on its knees dips", async () => {
  const reading = await measure(kneel);
  assert.ok(reading.faults.includes("dip") && !reading.faults.includes("sink"), `${reading.faults}`);
  assertNear(reading.dip, 0.44, 0.001);
});

test("the splits are caught", async () => {
  const reading = await measure(({ joint }) => void ([joint("thigh_l").rotation.x, joint("thigh_r").rotation.x] = [1, -1]));
  assertNear(reading.spread, Math.hypot(2 * 0.85 * Math.sin(1), 0.192), 0.005);
  assert.ok(reading.faults.includes("spread"));
});

test("a body that takes no step slides, on the ground or over it", async () => {
  for (const height of [0, 0.015, 0.3]) {
    const reading = await measure(({ time, model }) => void model.position.set(0, height, Math.max(time - 1, 0)));
    assertNear(reading.slide, 2, 0.01);
    assert.ok(reading.faults.includes("slide"));
  }
});

test("a jump and its landing are no dip and no jolt", async () => {
  const reading = await measure(({ time, model, joint }) => {
    model.position.y = Math.max(4.9 * (time - 1) * (1.8 - time), 0);
    if (time > 1.8) kneel({ model, joint });
    return model.position.y <= 0;
  });
  assert.ok(reading.dip < 0.001 && reading.jolt < 0.001, JSON.stringify(reading));
});

test("jolt is the same at any frame rate", async () => {
  const [bob, rate] = [0.1, 2 * Math.PI];
  for (const fps of [50, 60, 144]) {
    const { jolt } = await measure(({ time, model }) => void (model.position.y = bob * (1 + Math.cos(rate * time))), fps);
    assertNear(jolt, (bob * rate ** 2) / 9.81, 0.01);
  }
});
