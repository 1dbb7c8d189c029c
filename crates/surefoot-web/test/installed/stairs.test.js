import assert from "node:assert/strict";
import test from "node:test";
import { Ray, Raycaster, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { Blueprint, MeshGround, Settings, Surefoot, SurefootHelper } from "surefoot/three";
import { box, climb, DT, heightAt, hero, load, placeAt, poseOf, solesOf, stairs, TOP } from "./scene.js";

function assertPlanted(t, { sink, hover, slide, touchdowns }) {
  const [sunk, hovered, slid] = [sink, hover, slide].map((metres) => `${(100 * metres).toFixed(2)} cm`);
  t.diagnostic(`sink ${sunk}, hover ${hovered}, slide ${slid}, ${touchdowns.length} steps`);
  assert.ok(sink < 0.01 && hover < 0.01 && slide < 0.01);
  assert.ok(touchdowns.length >= 7);
  assert.ok(Math.abs(touchdowns.at(-1).position.y - TOP) < 1e-3);
}

for (const drive of ["procedural", "clips", "mixer"]) {
  test(`the ${drive} drive plants the feet on stairs`, async (t) => {
    const walker = await hero({ drive });
    assertPlanted(t, climb(walker));
    assert.equal(walker.feet.activeDrive, drive);
  });
}

for (const drive of ["procedural", "clips", "mixer"]) {
  test(`the ${drive} drive plants the feet of a model that is scaled unevenly`, async (t) => {
    const walker = await hero({ drive });
    walker.model.scale.set(1.2, 1.05, 0.98);
    assertPlanted(t, climb(walker));
  });
}

test("with the feet off, the same measure finds them in the stairs and over them", async (t) => {
  const { sink, hover } = climb(await hero({ drive: "mixer", settings: new Settings({ "feet.mode": "off" }) }));
  t.diagnostic(`sink ${(100 * sink).toFixed(2)} cm, hover ${(100 * hover).toFixed(2)} cm`);
  assert.ok(sink > 0.05 && hover > 0.05);
});

test("a footstep names its foot and the mesh that it landed on", async () => {
  const { touchdowns } = climb(await hero({ drive: "procedural" }));
  for (const { foot, leg, surface, position } of touchdowns) {
    const tread = Math.round(position.y / 0.17);
    assert.equal(foot.name, ["foot_l", "foot_r"][leg]);
    assert.equal(surface.name, tread === 0 ? "floor" : `tread ${tread}`);
  }
  assert.ok(new Set(touchdowns.map(({ surface }) => surface)).size > 5);
});

test("a fixed level is ground, but for what is marked as not", async (t) => {
  const level = stairs().add(Object.assign(box("lid", 0.1, 0, 1), { userData: { notGround: true } }));
  const figures = climb(await hero({ drive: "procedural", ground: new MeshGround().add(level, { fixed: true }) }));
  assertPlanted(t, figures);
  assert.ok(figures.touchdowns.every(({ surface }) => surface === level));
});

for (const fixed of [false, true]) {
  test(`a character inside ${fixed ? "a fixed" : "a"} level is no part of the ground, whichever came first`, async () => {
    const [gltf, level] = [await load(), stairs()];
    level.add(gltf.scene.add(box("shoe", 0.1, -1, 1)));
    const ray = new Ray(new Vector3(0, 0.5, 0), new Vector3(0, -1, 0));
    const height = (ground) => Math.round(100 * ground.cast({ ray, length: 1 }).point.y) + 0;
    const before = new MeshGround().add(level, { fixed });
    assert.equal(height(before), 10);
    new Surefoot(gltf, { ground: before }).update(DT);
    assert.deepEqual([before, new MeshGround().add(level, { fixed })].map(height), [0, 0]);
  });
}

test("a callback is ground", async (t) => {
  const [level, caster] = [stairs(), new Raycaster()];
  level.updateMatrixWorld();
  const ground = ({ ray, length }) => {
    caster.set(ray.origin, ray.direction);
    caster.far = length;
    const [hit] = caster.intersectObject(level);
    return hit && { point: hit.point, normal: hit.face.normal, surface: hit.object };
  };
  const figures = climb(await hero({ drive: "procedural", ground }));
  assertPlanted(t, figures);
  assert.equal(figures.touchdowns.at(-1).surface.name, "tread 8");
});

for (const kind of ["meshes", "a callback"]) {
  test(`feet ride a platform of ${kind} that rises and turns`, async () => {
    const deck = box("deck", 0, -2, 2);
    const meshes = new MeshGround(deck);
    const { model, feet } = await hero({ drive: "procedural", ground: kind === "meshes" ? meshes : (probe) => meshes.cast(probe) });
    const soles = solesOf(model);
    const onDeck = () => soles().flat().map((vertex) => deck.worldToLocal(vertex).multiply(deck.scale));
    feet.addEventListener("footstep", () => assert.fail("it stepped"));
    let first;
    for (let frame = 0; frame < 180; frame++) {
      deck.position.set(frame * 0.01, frame * 0.005 - 2, 0);
      model.rotation.y = deck.rotation.y = frame * 0.01;
      model.position.copy(deck.localToWorld(new Vector3(0.2, 0.5, 0)));
      feet.update(DT);
      first ??= onDeck();
    }
    assert.ok(onDeck().every((vertex, index) => vertex.distanceTo(first[index]) < 0.003));
  });
}

test("copies share a blueprint, whatever has been attached to them", async () => {
  const [gltf, ground] = [await load(), new MeshGround(stairs())];
  const blueprint = new Blueprint(gltf);
  const [plain, hatted] = [clone(gltf.scene), clone(gltf.scene)];
  const hat = box("hat", 0, 0, 1);
  hatted.getObjectByName("head").add(hat);
  const crowd = [plain, hatted].map((model) => new Surefoot(model, { ground, blueprint }));
  for (let frame = 0; frame < 200; frame++) {
    for (const feet of crowd) {
      placeAt(feet.model, frame * DT);
      feet.update(DT);
    }
  }
  hat.removeFromParent();
  assert.equal(crowd[1].activeDrive, "clips");
  assert.notDeepEqual(poseOf(plain), poseOf(gltf.scene));
  assert.deepEqual(poseOf(hatted), poseOf(plain));
});

test("the clips of a rig with other names and units are retargeted", async (t) => {
  const [source, { scene }] = [await load(), await load()];
  // The character is in centimetres and shares no name with the clips.
  let count = 0;
  scene.traverse((node) => {
    if (node === scene) return;
    node.name = node.userData.name = `joint${count++}`;
    node.position.multiplyScalar(100);
    if (node.isSkinnedMesh) node.geometry.scale(100, 100, 100);
  });
  scene.updateMatrixWorld();
  scene.traverse((node) => node.isSkinnedMesh && node.skeleton.calculateInverses());
  scene.scale.setScalar(0.01);
  const feet = new Surefoot(scene, { ground: new MeshGround(stairs()), animations: [source] });
  const walk = feet.blueprint.clips.found.find(({ name }) => name === "Walk_Forward");
  assert.equal(feet.activeDrive, "clips");
  assert.ok(Math.abs(walk.groundSpeed - 130) < 3, `${walk.groundSpeed} cm/s`);
  assertPlanted(t, climb({ model: scene, feet, mixer: { update() {} } }));
});

test("an added clip takes its role before the model's own", async () => {
  const [gltf, ground] = [await load(), new MeshGround(stairs())];
  const added = gltf.animations.find(({ name }) => name === "Walk_Forward").clone();
  added.name = "Walk_Added";
  const roleOf = (feet, clip) => feet.blueprint.clips.found.find(({ name }) => name === clip).role;
  assert.equal(roleOf(new Surefoot(gltf, { ground }), "Walk_Forward"), "walk");
  const feet = new Surefoot(gltf, { ground, animations: [added] });
  assert.deepEqual([roleOf(feet, "Walk_Forward"), roleOf(feet, "Walk_Added")], [undefined, "walk"]);
});

test("a lower rate casts fewer rays, and outlasts a change of drive", async () => {
  const castsAt = async (detail) => {
    const meshes = new MeshGround(stairs());
    let casts = 0;
    const { feet } = await hero({ drive: "mixer", ground: (probe) => (casts++, meshes.cast(probe)) });
    feet.setDetail({ basicFeet: true, ...detail });
    feet.drive = "clips";
    for (let frame = 0; frame < 120; frame++) feet.update(DT);
    return casts;
  };
  assert.ok((await castsAt({ rate: 10 })) < 0.6 * (await castsAt({})));
});

test("a hand goes to its effector, and an action plays over the graph", async () => {
  const { model, feet } = await hero();
  const goal = new Vector3(0.3, 1.2, 0.35);
  const joint = feet.joints[feet.blueprint.rig.anatomy.arms[0].wrist];
  feet.input.effectors = [{ joint, position: goal }];
  feet.character.player.startAction("Idle_Look", { looping: true });
  for (let frame = 0; frame < 30; frame++) feet.update(DT);
  model.updateMatrixWorld();
  assert.ok(joint.getWorldPosition(new Vector3()).distanceTo(goal) < 0.005);
  assert.ok(feet.character.player.isPlaying("Idle_Look"));
});

test("the helper draws footholds on the treads", async () => {
  const { model, feet } = await hero({ drive: "procedural" });
  const helper = new SurefootHelper(feet);
  placeAt(model, 2.55);
  feet.update(DT);
  helper.updateMatrixWorld();
  const { attributes, drawRange } = helper.geometry;
  const ends = Array.from({ length: drawRange.count }, (_, end) => {
    return new Vector3().fromBufferAttribute(attributes.position, end).applyMatrix4(helper.matrixWorld);
  });
  assert.ok(ends.filter(({ y }) => Math.abs(y - heightAt(2.55)) < 1e-3).length >= 16);
  feet.dispose();
  helper.updateMatrixWorld();
  assert.equal(drawRange.count, 0);
  helper.dispose();
});
