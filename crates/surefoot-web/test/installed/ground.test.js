// A MeshGround is what three draws.

import assert from "node:assert/strict";
import test from "node:test";
import { BatchedMesh, BoxGeometry, Group, InstancedMesh, LOD, Matrix4, Mesh, Ray, Scene, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { Blueprint, MeshGround, Surefoot } from "surefoot/three";
import { box, DT, load, solesOf } from "./scene.js";

/** The height in centimetres of the ground at `x`. The top of a unit cube at the origin is at 50. */
function heightAt(ground, x = 0) {
  const hit = ground.cast({ ray: new Ray(new Vector3(x, 9, 0.1), new Vector3(0, -1, 0)), length: 20 });
  return hit && Math.round(100 * hit.point.y);
}

const at = (x, y) => new Matrix4().makeTranslation(x, y, 0);

test("each instance is followed", () => {
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, 2);
  mesh.setMatrixAt(1, at(3, 1));
  const ground = new MeshGround(mesh);
  assert.deepEqual([heightAt(ground), heightAt(ground, 3)], [50, 150]);
  mesh.setMatrixAt(1, at(3, 2));
  mesh.instanceMatrix.needsUpdate = true;
  assert.equal(heightAt(ground, 3), 250);
  Object.assign(mesh, { count: 1 }).position.y = 1;
  assert.deepEqual([heightAt(ground), heightAt(ground, 3)], [150, undefined]);
});

test("a batch is ground, as its instances come, move and go", () => {
  const batch = new BatchedMesh(4, 100, 200);
  const [cube, pillar] = [new BoxGeometry(), new BoxGeometry(1, 4, 1)].map((geometry) => batch.addGeometry(geometry));
  const first = batch.addInstance(cube);
  const ground = new MeshGround(batch);
  const second = batch.addInstance(pillar);
  batch.setMatrixAt(second, at(3, 1));
  assert.deepEqual([heightAt(ground), heightAt(ground, 3)], [50, 300]);
  batch.setVisibleAt(first, false);
  assert.equal(heightAt(ground), undefined);
  batch.deleteInstance(second);
  assert.equal(heightAt(ground, 3), undefined);
});

test("a mesh that is scaled to nothing is no ground until it grows", () => {
  const mesh = new Mesh(new BoxGeometry());
  mesh.scale.setScalar(0);
  const ground = new MeshGround(mesh);
  assert.equal(heightAt(ground), undefined);
  mesh.scale.set(1, -3, 1);
  assert.equal(heightAt(ground), 150);
});

test("coarse levels and undrawn ranges are left out", () => {
  const lod = new LOD().addLevel(new Mesh(new BoxGeometry(1, 2, 1)), 50).addLevel(new Mesh(new BoxGeometry()), 0);
  const ground = new MeshGround(lod);
  assert.equal(heightAt(ground), 50);
  // The top is the third face, and the bottom the fourth.
  lod.levels[0].object.geometry.setDrawRange(18, 6);
  assert.equal(heightAt(ground), -50);
});

for (const fixed of [false, true]) {
  test(`a ${fixed ? "fixed " : ""}level is no ground while it is out of the scene`, () => {
    const mesh = new Mesh(new BoxGeometry());
    const zone = new Group().add(new Group().add(mesh));
    const scene = new Scene().add(zone);
    const ground = new MeshGround().add(mesh.parent, { fixed });
    for (const [part, parent] of [[zone, scene], ...(fixed ? [] : [[mesh, mesh.parent]])]) {
      part.removeFromParent();
      assert.equal(heightAt(ground), undefined);
      parent.add(part);
      assert.equal(heightAt(ground), 50);
    }
  });
}

test("characters that are updated on different frames all ride a lift", async () => {
  const [gltf, lift] = [await load(), box("lift", 0, -2, 2)];
  const [ground, blueprint] = [new MeshGround(lift), new Blueprint(gltf)];
  const riders = [0, 1].map(() => new Surefoot(clone(gltf.scene), { ground, blueprint, drive: "procedural" }));
  const soles = riders.map(({ model }) => solesOf(model));
  for (let frame = 0; frame < 100; frame++) {
    const feet = riders[frame % 2];
    feet.model.position.y = 0.02 * frame;
    lift.position.y = 0.02 * frame - 2;
    feet.update(2 * DT);
    const lowest = Math.min(...soles[frame % 2]().flat().map(({ y }) => y));
    assert.ok(Math.abs(lowest - 0.02 * frame) < 0.003, `frame ${frame}: ${lowest}`);
  }
});
