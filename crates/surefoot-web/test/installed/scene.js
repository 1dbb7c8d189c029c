// A skinned character, stairs and a tape measure, made of three alone.

import { readFileSync } from "node:fs";
import { AnimationMixer, BoxGeometry, Group, Mesh, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { init, MeshGround, Surefoot } from "surefoot/three";

export const DT = 1 / 60;
const [STEPS, RISE, GOING, FIRST] = [8, 0.17, 0.3, 1.5];
export const TOP = STEPS * RISE;
/** The speed of the built-in `Walk_Forward`. */
const CLIP_SPEED = 1.3;

await init();

export function load(name = "mannequin") {
  return new GLTFLoader().parseAsync(new Uint8Array(readFileSync(`bodies/${name}.glb`)).buffer, "");
}

/** A unit cube that is scaled into place, as levels are blocked out. */
export function box(name, top, from, to) {
  const mesh = new Mesh(new BoxGeometry());
  mesh.name = name;
  mesh.scale.set(4, 4, to - from);
  mesh.position.set(0, top - 2, (from + to) / 2);
  return mesh;
}

export function stairs() {
  const treads = Array.from({ length: STEPS }, (_, step) => box(`tread ${step + 1}`, (step + 1) * RISE, FIRST + step * GOING, 20));
  return new Group().add(box("floor", 0, -20, 20), ...treads);
}

export function heightAt(z) {
  return RISE * Math.min(Math.max(Math.floor((z - FIRST) / GOING) + 1, 0), STEPS);
}

/** Puts the root on a ramp over the stairs, as a controller would. */
export function placeAt(model, z) {
  model.position.set(0, Math.min(Math.max(((z - FIRST) / GOING + 0.5) * RISE, 0), TOP), z);
}

export async function hero(options = {}, name = "mannequin") {
  const gltf = await load(name);
  const mixer = new AnimationMixer(gltf.scene);
  const feet = new Surefoot(gltf, { ground: new MeshGround(stairs()), mixer, ...options });
  const action = (clip) => mixer.clipAction(gltf.animations.find((each) => each.name === clip));
  return { gltf, model: gltf.scene, mixer, feet, action };
}

export function poseOf(model) {
  const numbers = [];
  model.traverse((node) => node !== model && numbers.push(...node.position, ...node.quaternion, ...node.scale));
  return numbers;
}

export function farthestApart(one, other) {
  return Math.max(...one.map((number, index) => Math.abs(number - other[index])));
}

/** The vertices of each sole, skinned by three's own bone matrices. Call it at rest, and what it gives at any time. */
export function solesOf(model) {
  const place = ({ mesh, index }) => mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld);
  const soles = [[], []];
  model.updateMatrixWorld();
  model.traverse((mesh) => {
    for (let index = 0; mesh.isSkinnedMesh && index < mesh.geometry.attributes.position.count; index++) {
      const { x, y } = place({ mesh, index });
      if (y < 0.02) soles[x > 0 ? 0 : 1].push({ mesh, index });
    }
  });
  return () => {
    model.updateMatrixWorld();
    return soles.map((sole) => sole.map(place));
  };
}

/** The shortest way out of the stairs, or 0. */
function depthOf({ y, z }) {
  const backward = y < 0 ? Infinity : z - (FIRST + Math.floor(y / RISE) * GOING);
  return Math.max(Math.min(heightAt(z) - y, backward), 0);
}

/**
 * Walks up the stairs, and gives the worst of each figure in metres. A foot counts as down from its touchdown event to
 * its lift, and its slide is the path of whichever vertex moves least in each frame.
 */
export function climb({ model, mixer, feet, action }, { speed = 0.75, eachFrame = () => {} } = {}) {
  const soles = solesOf(model);
  if (feet.drive === "mixer") action("Walk_Forward").setEffectiveTimeScale(speed / CLIP_SPEED).play();
  const figures = { sink: 0, hover: 0, slide: 0, touchdowns: [] };
  const slid = [undefined, undefined];
  feet.addEventListener("footstep", (footstep) => {
    slid[footstep.leg] = footstep.kind === "touchdown" ? null : undefined;
    if (footstep.kind === "touchdown") figures.touchdowns.push(footstep);
  });
  let before;
  for (let frame = 0; frame * DT * speed < 5; frame++) {
    placeAt(model, frame * DT * speed);
    mixer.update(DT);
    feet.update(DT);
    eachFrame(frame);
    const now = soles();
    now.forEach((sole, leg) => {
      figures.sink = Math.max(figures.sink, ...sole.map(depthOf));
      if (slid[leg] === undefined) return;
      const moves = sole.map((vertex, index) => vertex.distanceTo(before[leg][index]));
      slid[leg] = slid[leg] === null ? 0 : slid[leg] + Math.min(...moves);
      figures.slide = Math.max(figures.slide, slid[leg]);
      figures.hover = Math.max(figures.hover, Math.min(...sole.map(({ y, z }) => y - heightAt(z))));
    });
    before = now;
  }
  return figures;
}
