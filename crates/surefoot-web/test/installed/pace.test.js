// The play rate that is suggested to a mixer.

import assert from "node:assert/strict";
import test from "node:test";
import { DT, hero } from "./scene.js";

test("the suited play rate follows the speed and the rate that is stated", async () => {
  const { gltf, model, mixer, feet } = await hero({ drive: "mixer" });
  mixer.clipAction(gltf.animations.find(({ name }) => name === "Walk_Forward")).play();
  model.position.z = -30;
  feet.input.grounded = true;
  for (const playRate of [1, 0.8]) {
    feet.input.playRate = playRate;
    for (let frame = 0; frame < 240; frame++) {
      model.position.z += 2 * DT;
      mixer.update(DT);
      feet.update(DT);
    }
    const suited = feet.locomotion.suitedPlayRate;
    assert.ok(Math.abs(suited - (playRate * 2) / 1.3) < 0.1, `${suited} at ${playRate}`);
  }
});
