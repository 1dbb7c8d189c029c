import assert from "node:assert/strict";
import test from "node:test";
import { Group } from "three";
import { Blueprint, MeshGround, Settings, Surefoot } from "surefoot/three";
import { DT, hero, load, poseOf, stairs } from "./scene.js";

test("a model that cannot walk is refused with the cause", async () => {
  const [gltf, ground] = [await load(), new MeshGround(stairs())];
  assert.throws(() => new Surefoot(gltf), /`ground` must be a MeshGround/);
  assert.throws(() => new Surefoot(undefined, { ground }), /must be an Object3D/);
  assert.throws(() => new Surefoot(stairs(), { ground }), /legs/);
  assert.throws(() => new Surefoot(gltf.scene.clone(), { ground }), /SkeletonUtils\.clone/);
  assert.throws(() => new Surefoot(gltf, { ground, drive: "fly" }), /must be one of "auto"/);
  assert.throws(() => new Surefoot(gltf.scene, { ground, drive: "clips" }), /clip/);
  assert.throws(() => new Surefoot(gltf, { ground, graph: "version = 1\nroot = " }), /line 2/);
  assert.throws(() => new Surefoot(stairs(), { ground, blueprint: new Blueprint(gltf) }), /lacks the joint/);
  assert.throws(() => new MeshGround(new Group()), /has no meshes/);
  const dog = await load("dog");
  assert.throws(() => new Surefoot(gltf, { ground, animations: [dog] }), /4 legs/);
});

test("a refused update leaves the character able to go on", async () => {
  const [{ model, feet }, twin] = [await hero(), await hero()];
  assert.throws(() => feet.update(), /`dt` must be finite/);
  model.scale.set(-1, 1, 1);
  assert.throws(() => feet.update(DT), /`scale` must be between/);
  model.scale.setScalar(1);
  feet.input.legWeights = [1];
  assert.throws(() => feet.update(DT), /has 1 entries, but the rig has 2 legs/);
  feet.input.legWeights = undefined;
  feet.update(DT);
  twin.feet.update(DT);
  assert.deepEqual(poseOf(model), poseOf(twin.model));
  feet.dispose();
  feet.dispose();
  assert.throws(() => feet.update(DT), /disposed/);
  assert.throws(() => feet.locomotion, /disposed/);
});

test("what a ground callback throws comes out of the update, and the next one works", async () => {
  const { feet } = await hero({ ground: () => assert.fail("no physics yet") });
  assert.throws(() => feet.update(DT), /no physics yet/);
  feet.setGround(() => ({ point: [0, 0, 0] }));
  feet.input.reset = true;
  assert.throws(() => feet.update(DT), /must give a `point` and a `normal`/);
  feet.setGround(new MeshGround(stairs()));
  feet.update(DT);
  assert.ok(feet.character.isPlanted(0));
  assert.equal(feet.input.reset, false);
});

test("settings go by key, round a file and back", () => {
  const legs = [{ joints: ["a.L", "b.L"], ball: "c" }, ["a.R"]];
  const settings = Settings.fromToml(new Settings({ "feet.max_slope": 45, "rig.legs": legs, "body.bob": 2 }).toToml());
  assert.equal(settings.get("feet.max_slope"), 45);
  assert.deepEqual(settings.get("rig.legs"), legs);
  assert.equal(settings.unset("body.bob").get("body.bob"), undefined);
  assert.deepEqual(Settings.keys().find(({ name }) => name === "feet.mode").choices, ["full", "basic", "off"]);
  assert.throws(() => settings.set("gait.strde", 1), /did you mean `gait.stride`/);
  assert.throws(() => settings.set("gait.stride", 9), /from 0.3 to 2/);
  legs.push(legs);
  for (const value of [true, null, undefined, legs]) assert.throws(() => settings.set("rig.legs", value), /takes only/);
});
