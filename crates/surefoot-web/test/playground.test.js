// The built page in Chromium. SCREENSHOTS may name a folder for pictures of it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { packageFolder } from "../scripts/cargo.js";
import { drop, idle, launch, open, play, serve } from "./browser.js";

const CHARACTERS = join(packageFolder, "../../../shared/data/characters");
const FBX = join(CHARACTERS, "../format/fbx");
const MARKUP = "<img src=x onerror=alert(1)>";

const [browser, server] = [await launch(), await serve(join(packageFolder, "playground/dist"))];
const { page, faults } = await open(browser, server.address);
await idle(page);
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  server.close();
});

const button = (name) => page.getByRole("button", { name, exact: true });
const sinkOf = async (mode) => parseFloat(await page.textContent(`[data-mode=${mode}] dd >> nth=0`));
const faultsOf = (mode) => page.locator(`[data-mode=${mode}] div:has(> dd.bad) > dt`).allTextContents();
const readout = async (unit) => Number((await page.textContent("#readout")).match(`([\\d.]+) ${unit}`)[1]);
const message = () => page.textContent("#message");

function screenshot(name) {
  return page.screenshot({ path: process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `${name}.png`) });
}

async function restart() {
  await page.reload();
  await idle(page);
}

/** The tour then walks, and is on the stairs for some seconds. */
async function restartEased() {
  await restart();
  await button("Eased").click();
}

/** The built-in mannequin, with its JSON changed. */
function mannequin(change) {
  const glb = readFileSync(join(packageFolder, "playground/public/bodies/mannequin.glb"));
  const end = 20 + glb.readUInt32LE(12);
  const text = change(glb.toString("utf8", 20, end));
  const json = Buffer.from(text + " ".repeat(-Buffer.byteLength(text) & 3));
  const changed = Buffer.concat([glb.subarray(0, 20), json, glb.subarray(end)]);
  changed.writeUInt32LE(changed.length, 8);
  changed.writeUInt32LE(json.length, 12);
  return changed;
}

test("it opens on three mannequins that take the stairs at 5 m/s", async () => {
  await play(page, 1);
  await screenshot("opening");
  assert.ok(Math.abs((await readout("m/s")) - 5) < 0.1);
  assert.deepEqual(await page.locator("[data-mode=full] dt").allTextContents(), ["Sinks", "Hovers", "Slides", "Dip", "Jolt", "Spread"]);
  assert.ok((await faultsOf("off")).includes("Sinks"));
  // The canvas can be read only in the task that draws it.
  const orange = await page.evaluate(() => {
    window.nextFrame(0);
    const pen = new OffscreenCanvas(300, 100).getContext("2d");
    pen.drawImage(document.querySelector("canvas"), 0, 0, 300, 100);
    return [0, 100, 200].map((left) => {
      const { data } = pen.getImageData(left, 0, 100, 100);
      return data.filter((red, at) => at % 4 === 0 && red > 2.5 * data[at + 2] + 40).length;
    });
  });
  assert.ok(orange.every((pixels) => pixels > 100 && pixels < 2000), `${orange} pixels of mannequin`);
});

test("the full one runs over the stairs within the limits of a play", async () => {
  await play(page, 0.6);
  // Hover is a limit of a walk only.
  assert.deepEqual((await faultsOf("full")).filter((fault) => fault !== "Hovers"), []);
});

test("eased, they walk up the stairs, and only the full one keeps out of them", async () => {
  await restartEased();
  await play(page, 3.6);
  await screenshot("eased");
  assert.ok((await readout("m/s")) < 1);
  assert.ok((await sinkOf("off")) > 5 && (await sinkOf("basic")) > 5 && (await sinkOf("full")) < 1);
  assert.deepEqual(await faultsOf("full"), []);
});

test("keys steer it under each drive", async () => {
  await restart();
  await play(page, 0.2);
  for (const drive of ["Mixer", "Clips", "Procedural"]) {
    await button(drive).click();
    const before = await readout("steps");
    await page.keyboard.down("s");
    await play(page, 0.4);
    assert.ok(Math.abs((await readout("m/s")) - 5) < 0.1);
    await page.keyboard.down("Shift");
    await play(page, 2);
    assert.ok(Math.abs((await readout("m/s")) - 1.25) < 0.1);
    await page.keyboard.press("Space");
    await play(page, 0.4);
    assert.match(await page.textContent("#readout"), /In the air/);
    await page.keyboard.up("Shift");
    await page.keyboard.up("s");
    await play(page, 1.6);
    assert.equal(await readout("m/s"), 0);
    assert.ok((await readout("steps")) > before + 4);
  }
});

test("it takes a style, an aim and a shove", async () => {
  await restart();
  await button("Tour").click();
  await play(page, 1.5);
  const dip = async () => parseFloat(await page.textContent("[data-mode=full] dd >> nth=3"));
  const [upright, steps] = [await dip(), await readout("steps")];
  await page.keyboard.press("q");
  await play(page, 0.3);
  await screenshot("shoved");
  await play(page, 1.5);
  assert.ok((await readout("steps")) >= steps + 2);
  await page.getByLabel("Style", { exact: true }).selectOption("sneak");
  await page.keyboard.down("e");
  await play(page, 1.5);
  await screenshot("sneaking");
  await page.keyboard.up("e");
  assert.ok((await dip()) > upright + 10);
});

test("a dropped file walks, and its names are shown as text", async () => {
  await restartEased();
  const bytes = mannequin((json) => json.replace('"foot_l"', `"${MARKUP}"`).replace('"Walk_Left"', '"<b>Walk</b> left"'));
  await drop(page, { name: `${MARKUP}.glb`, bytes });
  await button("Settings").click();
  await button("Probes").click();
  await play(page, 3.6);
  await screenshot("dropped");
  assert.equal(await page.textContent("#body-name"), `${MARKUP}.glb`);
  assert.ok((await page.textContent("#found")).includes(`${MARKUP}, foot_r`));
  assert.equal(await page.locator("img, b").count(), 1);
  assert.ok((await readout("steps")) >= 4 && (await sinkOf("full")) < 1);
});

test("tuned settings download, and can be dropped back", async () => {
  await page.fill('[id="body.bob"]', "2");
  await page.fill('[id="body.sway"]', "99");
  await page.keyboard.press("Enter");
  assert.match(await message(), /from 0 to 3/);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download settings").click()]);
  const bytes = readFileSync(await download.path());
  assert.equal(String(bytes), "version = 1\n\n[body]\nbob = 2.0\n");
  await button("Reset all").click();
  await idle(page);
  assert.equal(await page.inputValue('[id="body.bob"]'), "");
  await drop(page, { name: "tuned.toml", bytes });
  assert.equal(await page.inputValue('[id="body.bob"]'), "2");
});

test("a file that cannot be used is refused by name, and the character walks on", async () => {
  const rock = { asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes: [{ name: "alone" }] };
  const refusals = [
    ["notes.txt", "hello", /notes\.txt is not a \.glb/],
    ["empty.glb", "", /empty\.glb cannot be read/],
    ["cut.glb", mannequin(String).subarray(0, 300_000), /cut\.glb cannot be read: it is cut off after 300000 of/],
    ["cut.fbx", readFileSync(join(FBX, "q_human.fbx")).subarray(0, 100_000), /cut\.fbx cannot be read: .*cut off/],
    ["rock.gltf", JSON.stringify(rock), /rock\.gltf: .*legs/],
    ["typo.toml", "[gait]\nstrde = 1", /typo\.toml: line 2/],
  ];
  for (const [name, bytes, expected] of refusals) {
    await drop(page, { name, bytes });
    assert.match(await message(), expected);
  }
  const before = await readout("steps");
  await play(page, 2);
  assert.ok((await readout("steps")) > before);
});

test("clips can be added and removed, and stay with their character", async () => {
  await restart();
  await button("Settings").click();
  for (const file of ["ozz_walk.fbx", "ozz_run.fbx"]) {
    await page.setInputFiles("#clip-files", join(FBX, file));
    await idle(page);
  }
  assert.match(await message(), /ozz_run\.fbx: .* as run/);
  for (const body of ["Mannequin", "Dog", "Mannequin"]) {
    await button(body).click();
    await idle(page);
    assert.equal(await page.locator("#clip-list li").count(), body === "Dog" ? 0 : 2);
    if (body === "Dog") assert.match(await message(), /ozz_run\.fbx, ozz_walk\.fbx stay with mannequin/);
  }
  await button("Remove ozz_run.fbx").click();
  await idle(page);
  await play(page, 1);
  await screenshot("clips");
  assert.match(await page.textContent("#clip-list"), /^ozz_walk\.fbx.* as walkRemove$/);
});

test("settings that are dropped before their model are kept for it", async () => {
  await drop(page, { name: "hero.toml", bytes: '[rig]\nhead = "skull"\n' });
  assert.match(await message(), /hero\.toml is kept for the next character/);
  await drop(page, { name: "hero.glb", bytes: mannequin((json) => json.replace('"head"', '"skull"')) });
  assert.equal(await page.inputValue('[id="rig.head"]'), '"skull"');
});

test("on a phone it can be steered by touch, and the panel covers nothing", async () => {
  const phone = await open(browser, server.address, { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  const tap = (name) => phone.page.getByRole("button", { name, exact: true }).tap();
  const shoot = (name) => phone.page.screenshot({ path: process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `${name}.png`) });
  await idle(phone.page);
  await tap("Walk");
  await play(phone.page, 1);
  await shoot("phone");
  assert.match(await phone.page.textContent("#readout"), /^1\.[23] m\/s/);
  await tap("Jump");
  await play(phone.page, 0.4, false);
  assert.match(await phone.page.textContent("#readout"), /In the air/);
  await tap("Settings");
  await drop(phone.page, { name: "notes.txt", bytes: "hello" });
  await play(phone.page, 1);
  await shoot("phone-panel");
  const [panel, ...others] = await Promise.all(["#panel", "#message", "[data-mode=full]"].map((each) => phone.page.locator(each).boundingBox()));
  assert.ok(others.every(({ y, height }) => height > 20 && y + height <= panel.y + 1));
  assert.deepEqual(phone.faults, []);
  await phone.page.close();
});

const UAL = ["ual/ual.gltf", "ual/AnimationLibrary_Godot_Standard.bin"];
const STANDING = [...readdirSync(CHARACTERS).filter((file) => /\.(glb|vrm)$/.test(file)).map((file) => [file]), UAL, ["../format/fbx/q_human.fbx"]];
test("every character of ../shared reads about 0 when it stands", async (t) => {
  await restart();
  await button("Tour").click();
  const wrong = [];
  for (const files of STANDING) {
    await drop(page, ...files.map((file) => join(CHARACTERS, file)));
    assert.equal(await page.textContent("#body-name"), files[0].split("/").at(-1));
    await play(page, 0.4, process.env.SCREENSHOTS !== undefined);
    if (process.env.SCREENSHOTS) await screenshot(`standing-${files[0].split("/").at(-1)}`);
    const [sink, hover] = (await page.locator("[data-mode=full] dd").allTextContents()).map(parseFloat);
    t.diagnostic(`${files[0]}: sinks ${sink} cm, hovers ${hover} cm`);
    if (!(sink < 2 && hover < 2)) wrong.push(files[0]);
  }
  assert.deepEqual(wrong, []);
});

const REAL = [
  { files: UAL, legs: 2, drive: "Clips" },
  { files: ["../format/fbx/q_human.fbx"], legs: 2, drive: "Clips" },
  { files: ["vrm0_voxel.vrm"], legs: 2, drive: "Procedural" },
  { files: ["fox.glb"], legs: 4, drive: "Clips" },
];
for (const { files, legs, drive } of REAL) {
  test(`${files[0]} from ../shared climbs the stairs`, async (t) => {
    await restartEased();
    await drop(page, ...files.map((file) => join(CHARACTERS, file)));
    await play(page, 4);
    await screenshot(files[0].split(/\W/).at(-2));
    const [off, full] = [await sinkOf("off"), await sinkOf("full")];
    t.diagnostic(`it sinks ${off} cm with the feet off, and ${full} cm with them full`);
    assert.equal(await message(), "");
    assert.match(await page.textContent("#found"), new RegExp(`Legs${legs} of`));
    assert.equal(await page.textContent("#drives [aria-pressed=true]"), drive);
    assert.ok((await readout("steps")) >= 4 && off > 5 && full < 2);
  });
}
