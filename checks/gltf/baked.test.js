import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { play } from "./play.js";
import { errors } from "./validate.js";

const DATA = fileURLToPath(new URL("../../../shared/data/", import.meta.url));
const TWO_LEGGED = [
  "characters/cesium_man.glb",
  "characters/kaykit_knight.glb",
  "characters/m2m_human.glb",
  "characters/mannequiny.glb",
  "characters/robot_expressive.glb",
  "characters/ual/ual.gltf",
  "characters/vrm0_voxel.vrm",
  "format/babylon_escaped_names.glb",
  "format/cesium_split_clips.glb",
  "format/mannequiny_walk.glb",
  "format/rigged_figure.glb",
  "format/vrm1_skeleton.vrm",
];

// Metres and seconds. Every character is scaled to this leg, and walks up a ramp that lies across the axes.
const LEG = 0.85;
const [SECONDS, TRAVEL, SLOPE] = [8, 6, 0.15];
// Wide enough for any gait, and far too tight for a wrong track, scale or facing.
const [DEEPEST, HIGHEST, LEAST_LIFT, STILL] = [0.05, 0.06, 0.02, 0.01];

const folder = mkdtempSync(join(tmpdir(), "surefoot-check-"));
after(() => rmSync(folder, { recursive: true }));

const surefoot = (...args) => execFileSync(process.env.SUREFOOT, args, { encoding: "utf8", stdio: "pipe" });

/** Writes the ramp and its route `offset` metres from the origin, and gives the flags that name them. */
function course(offset) {
  const corners = [[-20, -20], [-20, 20], [20, 20], [20, -20]];
  const points = corners.map(([x, z]) => `v ${offset + x} ${SLOPE * (0.6 * x + 0.8 * z)} ${offset + z}\n`);
  const rows = [[0, 0], [0.5, 0], [SECONDS - 1.5, TRAVEL], [SECONDS, TRAVEL]];
  const lines = rows.map(([t, gone]) => `${t},${offset + 0.6 * gone},${offset + 0.8 * gone}\n`);
  const [terrain, route] = ["terrain.obj", "route.csv"].map((name) => join(folder, name));
  writeFileSync(terrain, `${points.join("")}f 1 2 3 4\n`);
  writeFileSync(route, `t,x,z\n${lines.join("")}`);
  return ["--terrain", terrain, "--route", route];
}

function assertWalks({ name, seconds, samples }, offset) {
  assert.equal(name, "surefoot");
  assert.equal(seconds, SECONDS);
  const end = { x: offset + 0.6 * TRAVEL, y: SLOPE * TRAVEL, z: offset + 0.8 * TRAVEL };
  const [first, last] = [samples[0].root, samples.at(-1).root];
  assert.ok(first.distanceTo({ x: offset, y: 0, z: offset }) < 0.01, `the root starts at ${first.toArray()}`);
  assert.ok(last.distanceTo(end) < 0.01, `the root ends at ${last.toArray()}`);

  const lowest = samples.map(({ feet }) => Math.min(...feet.map((foot) => foot.clearance)));
  assert.ok(Math.min(...lowest) > -DEEPEST, `a sole is at ${Math.min(...lowest)} m`);
  assert.ok(Math.max(...lowest) < HIGHEST, `both soles are over ${Math.max(...lowest)} m`);

  const midWalk = samples.filter(({ root }) => root.distanceTo(first) > 1 && root.distanceTo(last) > 1);
  for (const leg of [0, 1]) {
    const track = midWalk.map(({ feet }) => feet[leg]);
    const isPlanted = (foot, index) => index > 0 && foot.place.distanceTo(track[index - 1].place) < STILL;
    assert.ok(track.some((foot) => foot.clearance > LEAST_LIFT), `foot ${leg} is never lifted`);
    assert.ok(track.filter(isPlanted).length > track.length / 10, `foot ${leg} is dragged along`);
  }
}

function check(title, character, { isFile = false, offset = 0 } = {}) {
  test(`${title} bakes to a valid file that three.js plays`, async () => {
    const { legs, leg_length: leg } = JSON.parse(surefoot("inspect", character, "--json"));
    assert.equal(legs.length, 2);
    const output = join(folder, "out.glb");
    surefoot("bake", character, "--scale", `${LEG / leg}`, ...course(offset), "-o", output);

    const known = new Set(isFile ? await errors(character) : []);
    assert.deepEqual((await errors(output, 1)).filter((error) => !known.has(error)), []);
    assertWalks(await play(output, legs, LEG), offset);
  });
}

check("the mannequin", "mannequin");
check("the mannequin 5 km from the origin", "mannequin", { offset: 5000 });
TWO_LEGGED.forEach((name) => check(name, join(DATA, name), { isFile: true }));

test("the built-in course bakes to a valid file", async () => {
  const output = join(folder, "course.glb");
  surefoot("bake", "mannequin", "-o", output);
  assert.deepEqual(await errors(output), []);
});

for (const name of ["mannequin", "characters/cesium_man.glb", "characters/fox.glb"]) {
  test(`the clips of ${name} are a valid file`, async () => {
    const [isFile, output] = [name.includes("/"), join(folder, "clips.glb")];
    const character = isFile ? join(DATA, name) : name;
    const added = surefoot("clips", character, "-o", output).trim().split("\n").length - 1;
    const known = new Set(isFile ? await errors(character) : []);
    assert.deepEqual((await errors(output, added)).filter((error) => !known.has(error)), []);
  });
}
