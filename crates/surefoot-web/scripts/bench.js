// Times surefoot beside three's own mixer: `node scripts/bench.js [FILE.glb [CLIP]]`, after `npm run site`.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { AnimationMixer, BoxGeometry, Group, Mesh, Scene, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { init, MeshGround, Surefoot } from "surefoot/three";
import { packageFolder } from "./cargo.js";

const [DT, SPEED, CHARACTERS, MESHES, FRAMES] = [1 / 60, 1.3, 50, 1000, 300];
const [file = join(packageFolder, "playground/public/bodies/mannequin.glb"), clipName = "Walk_Forward"] = process.argv.slice(2);

/** Node draws no pictures, and fetches no files. */
async function load() {
  const loader = new GLTFLoader().register((parser) => ({
    name: "node",
    loadTexture: async () => new Texture(),
    beforeRoot: async () => {
      const { loadBuffer, json } = parser;
      parser.loadBuffer = async (index) => {
        const { uri } = json.buffers[index];
        return uri ? new Uint8Array(readFileSync(join(dirname(file), uri))).buffer : loadBuffer.call(parser, index);
      };
    },
  }));
  return loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
}

/** Microseconds of the processor so far, which leaves out what other programs take. */
function busy() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

function level() {
  const [all, cube] = [new Group(), new BoxGeometry()];
  for (let index = 0; index < MESHES; index++) {
    const slab = new Mesh(cube);
    slab.scale.set(4, 1, 4);
    slab.position.set(4 * (index % 25), -0.5 + 0.03 * (index % 3), 4 * Math.floor(index / 25));
    all.add(slab);
  }
  return all;
}

/**
 * The median microseconds of the processor that each job takes for a character in a frame.
 * @param {(() => void)[]} jobs
 */
function measure(jobs) {
  const times = jobs.map(() => new Float64Array(FRAMES));
  for (let frame = -FRAMES; frame < FRAMES; frame++) {
    jobs.forEach((job, index) => {
      const before = busy();
      job();
      times[index][Math.max(frame, 0)] = busy() - before;
    });
  }
  return times.map((each) => each.sort()[FRAMES / 2] / CHARACTERS);
}

/** @param {() => void} frame */
function garbageOf(frame) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let count = 0; count < FRAMES; count++) frame();
  const kept = getHeapStatistics().used_heap_size - before;
  const freed = profiler.stop().statistics.map((each) => each.beforeGC.heapStatistics.usedHeapSize - each.afterGC.heapStatistics.usedHeapSize);
  return freed.reduce((sum, bytes) => sum + bytes, kept) / FRAMES / CHARACTERS;
}

await init();
const [gltf, scene] = [await load(), new Scene().add(level())];
const ground = new MeshGround(scene.children[0]);
const start = busy();
const { blueprint } = new Surefoot(gltf, { ground });
console.log(`new Surefoot, on ${gltf.animations.length} clips: ${((busy() - start) / 1000).toFixed(0)} ms`);

const clip = gltf.animations.find(({ name }) => name === clipName);
if (!clip) throw new Error(`${file} has no clip "${clipName}"`);
for (const drive of /** @type {const} */ (["auto", "clips", "procedural"])) {
  const crowd = Array.from({ length: CHARACTERS }, (_, seed) => {
    const model = clone(gltf.scene);
    const mixer = new AnimationMixer(model);
    // The mixer is timed on a twin, so that what surefoot adds to it counts as surefoot's.
    const twin = new AnimationMixer(clone(gltf.scene));
    for (const each of drive === "auto" ? [mixer, twin] : [twin]) each.clipAction(clip).play().time = seed / CHARACTERS;
    model.position.set(1.9 * seed, 0.03, 0);
    scene.add(model);
    return { model, mixer, twin, feet: new Surefoot(model, { ground, blueprint, mixer, seed, drive }) };
  });
  const alone = () => crowd.forEach(({ twin }) => twin.update(DT));
  const planted = () => {
    for (const { model, mixer, feet } of crowd) {
      model.position.z += SPEED * DT;
      mixer.update(DT);
      feet.update(DT);
    }
  };
  const [mixer, both] = measure([alone, planted]);
  const [own, garbage] = drive === "auto" ? [both - mixer, garbageOf(planted) - garbageOf(alone)] : [both, garbageOf(planted)];
  const figures = `${own.toFixed(1)} µs, ${(own / mixer).toFixed(2)} times the mixer's ${mixer.toFixed(1)}; ${garbage.toFixed(0)} bytes of garbage`;
  console.log(`${crowd[0].feet.activeDrive}: ${figures}`);
  for (const { feet } of crowd) feet.dispose();
}
