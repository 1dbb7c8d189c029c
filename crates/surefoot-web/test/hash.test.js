import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Mesh, PlaneGeometry } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { init, MeshGround, Settings, Surefoot } from "surefoot/three";
import { buildModule, packageFolder } from "../scripts/cargo.js";

const folder = mkdtempSync(join(tmpdir(), "surefoot-hashed-"));
after(() => rmSync(folder, { recursive: true }));
buildModule(["--example", "hashed"], folder, "hashed");
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const scene = await import(pathToFileURL(join(folder, "hashed.js")));
scene.initSync({ module: readFileSync(join(folder, "hashed_bg.wasm")) });

test("the hashed scene gives the same hash in WebAssembly as in Rust", (t) => {
  const [found, expected] = [scene.run(), scene.expected()].map((hash) => hash.toString(16));
  t.diagnostic(found);
  assert.equal(found, expected);
});

/** The mannequin's bare skeleton, with some of its clips. */
async function load(...clips) {
  const bytes = new Uint8Array(readFileSync(join(packageFolder, "playground/public/bodies/mannequin.glb")));
  const gltf = await new GLTFLoader().parseAsync(bytes.buffer, "");
  gltf.scene.remove(...gltf.scene.getObjectsByProperty("isMesh", true));
  return { ...gltf, animations: clips.map((clip) => gltf.animations.find(({ name }) => name === clip)) };
}

test("the sample has the roles, the drive and the bits of every host", async () => {
  await init();
  const [hero, added] = [await load("Idle", "Walk_Forward"), await load("Run_Forward")];
  added.animations[0].name = "mixamo.com";
  const keys = [...scene.sample_keys()];
  for (const { values } of [...hero.animations, ...added.animations].flatMap(({ tracks }) => tracks)) values.set(keys.splice(0, values.length));
  assert.equal(keys.length, 0);
  const [ground, settings] = [new MeshGround(new Mesh(new PlaneGeometry(128, 128).rotateX(-Math.PI / 2))), new Settings({ "body.bob": 1.5 })];
  const feet = new Surefoot(hero, { ground, settings, animations: [{ ...added, name: "Run" }] });
  for (let frame = 0; frame < 120; frame++) {
    hero.scene.position.z = frame / 16;
    feet.update(frame > 0 ? 1 / 60 : 0);
  }
  assert.equal(feet.activeDrive, "clips");
  assert.deepEqual(feet.blueprint.clips.found.map(({ name, role }) => `${name}: ${role}`), scene.sample_roles());
  const inFile = feet.joints.toSorted((one, other) => hero.parser.associations.get(one).nodes - hero.parser.associations.get(other).nodes);
  const pose = inFile.flatMap(({ position, quaternion, scale }) => [...position, ...quaternion, ...scale]);
  const bits = (numbers) => Array.from(numbers, (number) => Math.fround(number) + 0);
  assert.deepEqual(bits(pose), bits(scene.sample_pose()));
});
