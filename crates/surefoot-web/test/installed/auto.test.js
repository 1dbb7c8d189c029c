// The drive that is left to be chosen, and the rest pose of a model that has been animated.

import assert from "node:assert/strict";
import test from "node:test";
import { AnimationClip, AnimationMixer, LoopOnce, NumberKeyframeTrack, PerspectiveCamera, QuaternionKeyframeTrack, VectorKeyframeTrack } from "three";
import { Blueprint, MeshGround, Surefoot } from "surefoot/three";
import { box, DT, farthestApart, hero, load } from "./scene.js";

const floor = () => new MeshGround(box("floor", 0, -100, 100));

/** Gives the number of touchdowns. */
function walk({ model, mixer, feet }, seconds, speed = 1.3) {
  let steps = 0;
  const count = ({ kind }) => (steps += Number(kind === "touchdown"));
  feet.addEventListener("footstep", count);
  for (let frame = 0; frame < seconds / DT; frame++) {
    model.position.z += speed * DT;
    mixer.update(DT);
    feet.update(DT);
  }
  feet.removeEventListener("footstep", count);
  return steps;
}

function once(action, clampWhenFinished) {
  return Object.assign(action.setLoop(LoopOnce), { clampWhenFinished }).play();
}

for (const isClamped of [false, true]) {
  test(`the legs walk on during a one-shot action and after it, ${isClamped ? "clamped" : "not clamped"}`, async () => {
    const walker = await hero({ ground: floor() });
    walk(walker, 1);
    once(walker.action("Idle_Look").setDuration(2), isClamped);
    assert.ok(walk(walker, 1.9) >= 3);
    assert.equal(walker.feet.activeDrive, "mixer");
    assert.ok(walk(walker, 2) >= 3);
    assert.equal(walker.feet.activeDrive, "clips");
  });
}

test("a looping blink leaves the legs to the clips, and an arm's action shows over them", async () => {
  const walker = await hero({ ground: floor() });
  const arm = walker.feet.joints[walker.feet.blueprint.rig.anatomy.arms[0].shoulder];
  const raised = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const blink = new NumberKeyframeTrack("head.renderOrder", [0, 1], [0, 1]);
  const wave = new QuaternionKeyframeTrack(`${arm.name}.quaternion`, [0, 1], [...raised, ...raised]);
  for (const track of [blink, wave]) {
    walker.mixer.clipAction(new AnimationClip("", 1, [track])).play();
    assert.ok(walk(walker, 2) >= 3);
    assert.equal(walker.feet.activeDrive, "clips");
  }
  assert.ok(farthestApart(arm.quaternion.toArray(), raised) < 1e-3);
});

test("a death that is clamped holds, though the model slides on", async () => {
  const walker = await hero({ ground: floor() });
  const pelvis = walker.feet.joints[walker.feet.blueprint.rig.anatomy.pelvis];
  const fall = new VectorKeyframeTrack(`${pelvis.name}.position`, [0, 0.5], [...pelvis.position, 0, 0.15, 0]);
  const tip = new QuaternionKeyframeTrack(`${pelvis.name}.quaternion`, [0, 0.5], [0, 0, 0, 1, -0.68, 0, 0, 0.733]);
  once(walker.mixer.clipAction(new AnimationClip("Death", 0.5, [fall, tip])), true);
  walk(walker, 3, 0.5);
  assert.equal(walker.feet.activeDrive, "mixer");
  assert.ok(pelvis.position.y < 0.25, `${pelvis.position.y}`);
});

for (const [source, pick] of [["the mixer", (gltf) => gltf.scene], ["its file", (gltf) => gltf], ["its skin", (gltf) => gltf.scene]]) {
  test(`a model that the mixer has moved takes its rest from ${source}`, async () => {
    const gltf = await load();
    const rest = new Blueprint(gltf).rig.restPose();
    const mixer = new AnimationMixer(gltf.scene);
    mixer.clipAction(gltf.animations.find(({ name }) => name === "Run_Forward")).play();
    gltf.scene.position.set(3, 1, 2);
    mixer.update(0.2).getRoot().updateMatrixWorld();
    const feet = new Surefoot(pick(gltf), { ground: floor(), mixer: source === "the mixer" ? mixer : undefined });
    assert.ok(farthestApart([...feet.blueprint.rig.restPose()], rest) < 1e-4);
  });
}

test("a camera that is far away, or looks away, has it cast fewer rays", async () => {
  const castsFrom = async (z) => {
    const [meshes, camera] = [floor(), new PerspectiveCamera()];
    let casts = 0;
    camera.position.z = z;
    walk(await hero({ camera, ground: (probe) => (casts++, meshes.cast(probe)) }), 2);
    return casts;
  };
  const near = await castsFrom(8);
  assert.ok((await castsFrom(100)) < 0.5 * near && (await castsFrom(-30)) < near);
});
