// The real three-vrm, on the mannequin as a VRM 1 with one spring.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { createVRMAnimationClip, VRMAnimation } from "@pixiv/three-vrm-animation";
import { AnimationMixer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Blueprint, MeshGround, Surefoot } from "surefoot/three";
import { climb, DT, load, placeAt, stairs } from "./scene.js";

const plain = await load();
const { rig } = new Blueprint(plain);
const { joints } = new Surefoot(plain, { ground: () => undefined, drive: "procedural" });
const { pelvis, spine, neck, head, legs, arms } = rig.anatomy;
const roles = { hips: pelvis, spine: spine[0], chest: spine[1], upperChest: spine[2], neck: neck[0], head };
for (const [index, side] of ["left", "right"].entries()) {
  const [{ joints: [UpperLeg, LowerLeg], foot: Foot, ball: Toes }, arm] = [legs[index], arms[index]];
  const limbs = { UpperLeg, LowerLeg, Foot, Toes, UpperArm: arm.shoulder, LowerArm: arm.elbow, Hand: arm.wrist };
  for (const [bone, joint] of Object.entries(limbs)) roles[side + bone] = joint;
}
const BONES = Object.entries(roles).flatMap(([bone, joint]) => (joint === undefined ? [] : [[bone, joints[joint].name]]));

/** Its whole skeleton is turned in an armature, so that its own bones' axes are not the normalized ones. */
async function loadVrm() {
  const glb = readFileSync("bodies/mannequin.glb");
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString("utf8", 20, end));
  const node = (name) => json.nodes.findIndex((each) => each.name === name);
  const hips = json.nodes[node(joints[pelvis].name)];
  const holder = json.nodes.find(({ children }) => children?.includes(json.nodes.indexOf(hips)));
  const [x, y, z] = hips.translation;
  Object.assign(hips, { translation: [x, z, -y], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
  holder.rotation = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
  const tip = json.nodes.push({ name: "braid_tip", translation: [0, -0.3, 0] }) - 1;
  const braid = json.nodes.push({ name: "braid", translation: [0, 0, -0.12], children: [tip] }) - 1;
  (json.nodes[node("head")].children ??= []).push(braid);
  const meta = { name: "mannequin", authors: ["surefoot"], licenseUrl: "https://vrm.dev/licenses/1.0/" };
  const humanBones = Object.fromEntries(BONES.map(([bone, name]) => [bone, { node: node(name) }]));
  const springs = [{ joints: [{ node: braid, stiffness: 1, dragForce: 0.4 }, { node: tip }] }];
  json.extensions = { VRMC_vrm: { specVersion: "1.0", meta, humanoid: { humanBones } }, VRMC_springBone: { specVersion: "1.0", springs } };
  Object.assign(json, { extensionsUsed: Object.keys(json.extensions), animations: undefined });
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const bytes = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(end)]);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(chunk.length, 12);
  return new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).parseAsync(new Uint8Array(bytes).buffer, "");
}

/** The plain mannequin's joints are not turned at rest, so its keys are normalized ones. */
function vrmClip(vrm, name) {
  const [source, animation] = [plain.animations.find((each) => each.name === name), new VRMAnimation()];
  const track = (target) => source.tracks.find((each) => each.name === target);
  for (const [bone, node] of BONES) if (track(`${node}.quaternion`)) animation.humanoidTracks.rotation.set(bone, track(`${node}.quaternion`));
  animation.humanoidTracks.translation.set("hips", track(`${joints[pelvis].name}.position`));
  animation.restHipsPosition.copy(joints[pelvis].position);
  animation.duration = source.duration;
  return Object.assign(createVRMAnimationClip(animation, vrm), { name });
}

for (const drive of ["procedural", "clips", "mixer"]) {
  for (const order of ["before", "after"]) {
    test(`the ${drive} drive plants a VRM's feet ${order} vrm.update, and its springs swing`, async (t) => {
      const gltf = await loadVrm();
      const { vrm } = gltf.userData;
      const [mixer, walk] = [new AnimationMixer(vrm.scene), vrmClip(vrm, "Walk_Forward")];
      const options = { ground: new MeshGround(stairs()), mixer, drive, animations: [walk, vrmClip(vrm, "Idle")] };
      const feet = new Surefoot(order === "before" ? vrm : gltf, options);
      assert.ok(Math.abs(feet.blueprint.clips.found[0].groundSpeed - 1.3) < 0.03);
      const update = feet.update.bind(feet);
      feet.update = (dt) => (order === "before" ? [update(dt), vrm.update(dt)] : [vrm.update(dt), update(dt)]);
      let swing = 0;
      const eachFrame = () => (swing = Math.max(swing, Math.abs(vrm.scene.getObjectByName("braid").quaternion.x)));
      const { sink, hover, slide, touchdowns } = climb({ model: vrm.scene, mixer, feet, action: () => mixer.clipAction(walk) }, { eachFrame });
      t.diagnostic(`sink ${sink}, hover ${hover}, slide ${slide}, swing ${swing}`);
      assert.ok(sink < 0.01 && hover < 0.01 && slide < 0.01 && touchdowns.length >= 7 && swing > 0.02);
    });
  }
}

test("a spring hangs from the posed head in either order", async () => {
  const tips = [];
  for (const isBefore of [true, false]) {
    const { vrm } = (await loadVrm()).userData;
    const feet = new Surefoot(vrm, { ground: new MeshGround(stairs()) });
    Object.assign(feet.input, { crouch: 1, lookAt: new Vector3(0, 0, 3) });
    placeAt(vrm.scene, 0);
    for (let frame = 0; frame < 240; frame++) (isBefore ? [feet, vrm] : [vrm, feet]).forEach((each) => each.update(DT));
    tips.push(vrm.springBoneManager.joints.values().next().value._currentTail.clone());
    assert.ok(tips.at(-1).distanceTo(vrm.scene.getObjectByName("braid_tip").getWorldPosition(new Vector3())) < 0.01);
    feet.dispose();
    vrm.update(DT);
    assert.ok(Math.abs(vrm.humanoid.getRawBoneNode("leftLowerLeg").quaternion.w) > 0.99999);
  }
  assert.ok(tips[0].distanceTo(tips[1]) < 0.01);
});

test("a VRM's scene alone is refused with the remedy", async () => {
  const { scene } = await loadVrm();
  assert.throws(() => new Surefoot(scene, { ground: () => undefined }), /pass the `vrm`/);
});
