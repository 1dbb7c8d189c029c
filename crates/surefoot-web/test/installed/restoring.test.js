// Corrections never pile up, and switching off gives the pose back exactly.

import assert from "node:assert/strict";
import test from "node:test";
import { AnimationClip, AnimationMixer } from "three";
import { DT, farthestApart, hero, load, placeAt, poseOf } from "./scene.js";

/** The feet are on different treads here, so there is much to correct. */
const ON_THE_STAIRS = 2.42;

const pausedWalk = (clips) => clips.find(({ name }) => name === "Walk_Forward");
const armsOnly = (clips) => new AnimationClip("arms", -1, pausedWalk(clips).tracks.filter(({ name }) => name.includes("arm")));

function playPaused({ scene, animations }, mixer, choose) {
  Object.assign(mixer.clipAction(choose(animations)).play(), { time: 0.05, paused: true });
  placeAt(scene, ON_THE_STAIRS);
}

for (const [given, choose] of [["a paused clip", pausedWalk], ["legs that no clip animates", armsOnly]]) {
  for (const isTold of [true, false]) {
    test(`${given} for 1,000 frames, ${isTold ? "with" : "without"} the mixer given`, async () => {
      const twin = await load();
      const twinMixer = new AnimationMixer(twin.scene);
      playPaused(twin, twinMixer, choose);
      const animated = poseOf(twinMixer.update(DT).getRoot());

      const { gltf, model, mixer, feet } = await hero({ drive: "mixer", ...(isTold ? {} : { mixer: undefined }) });
      playPaused(gltf, mixer, choose);
      const run = (frames) => {
        for (let frame = 0; frame < frames; frame++) {
          mixer.update(DT);
          if (isTold) assert.deepEqual(poseOf(model), animated);
          feet.update(DT);
        }
        return poseOf(model);
      };
      const settled = run(200);
      assert.ok(farthestApart(settled, animated) > 0.05);
      assert.ok(farthestApart(run(1000), settled) < 1e-3);

      feet.enabled = false;
      assert.deepEqual(run(1), animated);
      feet.enabled = true;
      assert.ok(farthestApart(run(10), animated) > 0.05);
      feet.dispose();
      assert.deepEqual(poseOf(model), animated);
    });
  }
}

test("an action that starts and stops does not keep a correction", async () => {
  const { model, mixer, feet, action } = await hero();
  const rest = poseOf(model);
  placeAt(model, ON_THE_STAIRS);
  for (let frame = 0; frame < 200; frame++) {
    const shown = poseOf(model);
    if (frame % 20 === 10) action("Walk_Forward").play();
    assert.deepEqual(poseOf(model), shown);
    if (frame % 20 === 0) action("Walk_Forward").stop();
    mixer.update(DT);
    feet.update(DT);
    assert.equal(feet.activeDrive, frame % 20 < 10 ? "clips" : "mixer");
  }
  mixer.stopAllAction();
  feet.dispose();
  assert.deepEqual(poseOf(model), rest);
});

test("what the drive leaves at rest stays the game's", async () => {
  const { model, feet } = await hero({ drive: "procedural" });
  const head = model.getObjectByName("head");
  head.scale.setScalar(2);
  feet.update(DT);
  assert.equal(head.scale.x, 2);
});
