// The entry that knows nothing of three.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Character, GroundGroup, init, Rig, Settings } from "surefoot";

function biped() {
  const joints = [{ translation: [0, 0.95, 0] }];
  for (const side of [0.1, -0.1]) {
    const hip = joints.length;
    joints.push(
      { parent: 0, translation: [side, 0, 0] },
      { parent: hip, translation: [0, -0.43, 0.02] },
      { parent: hip + 1, translation: [0, -0.43, -0.02] },
      { parent: hip + 2, translation: [0, -0.07, 0.14] },
    );
  }
  return { joints };
}

test("it says when it is not loaded, and a load that failed can be tried again", async () => {
  assert.throws(() => new Settings(), /`await init\(\)` first/);
  await assert.rejects(init(new URL("package.json", import.meta.url)), /cannot be loaded from .*package\.json/);
  await init(readFileSync(new URL(import.meta.resolve("surefoot/surefoot.wasm"))));
  assert.equal(new Settings().toToml(), "version = 1\n");
});

test("a nameless skeleton walks up a slope", () => {
  const rig = new Rig(biped());
  const [walker, pose] = [new Character(rig), rig.restPose()];
  const ground = new GroundGroup().addPlane([0, 0, 0], [0, 1, -0.25]);
  const footsteps = Array.from({ length: 180 }, (_, frame) => {
    walker.update(1 / 60, { root: { position: [0, frame * 0.005, frame * 0.02] } }, ground, pose);
    return walker.footsteps;
  }).flat();
  assert.ok(footsteps.length >= 8);
  assert.ok(footsteps.every(({ position: [, y, z] }) => Math.abs(y - 0.25 * z) < 1e-3));
  assert.notDeepEqual(pose, rig.restPose());
  assert.ok(Math.abs(walker.locomotion.groundSpeed - 1.2) < 0.01);
});

test("numbers that would be misread are refused", () => {
  const rig = new Rig(biped());
  const [walker, ground, input] = [new Character(rig), new GroundGroup(), { root: { position: [0, 0, 0] } }];
  assert.throws(() => new Rig({ joints: [{}, { parent: 0.5 }] }), /`parent` must be an index/);
  assert.throws(() => new Rig({ joints: [{ rotation: [0, 0, 1] }] }), /a rotation of 4/);
  assert.throws(() => ground.addTriangles([0, 0, 0, 1], [0, 0, 0]), /not a multiple of 3/);
  assert.throws(() => ground.addTriangles([0, 0, 0], [0, 0, -1]), /holds -1/);
  assert.throws(() => walker.update(0, input, ground, new Float32Array(7)), /has 7 numbers, not 90/);
  assert.throws(() => walker.update(0, { root: { position: [0, 0] } }, ground, rig.restPose()), /must have 3 numbers/);
  assert.throws(() => walker.update(0, input, { cast: () => ({ point: [0, 0, 0] }) }, rig.restPose()), /`normal`/);
});
