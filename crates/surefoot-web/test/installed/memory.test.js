import assert from "node:assert/strict";
import test from "node:test";
import { GroundGroup } from "surefoot";
import { MeshGround } from "surefoot/three";
// The package does not export its memory. This is the same instance, since it is the same file.
import instantiate from "./node_modules/surefoot/dist/generated/surefoot.js";
import { climb, hero, poseOf, stairs } from "./scene.js";

const { memory } = await instantiate();

/** Copies in more points than there is room for. */
function growMemory() {
  const before = memory.buffer;
  new GroundGroup().addTriangles(new Float64Array(3 * Math.ceil(before.byteLength / 48)), []);
  assert.equal(before.byteLength, 0);
}

test("memory that grows between updates, and inside the ground's callback, changes nothing", async () => {
  const walk = async (disturb) => {
    const meshes = new MeshGround(stairs());
    let casts = 0;
    const ground = (probe) => {
      if (++casts === 100) disturb();
      return meshes.cast(probe);
    };
    const walker = await hero({ drive: "mixer", ground });
    const { touchdowns } = climb(walker, { eachFrame: (frame) => frame === 200 && disturb() });
    assert.ok(casts > 100);
    return [poseOf(walker.model), touchdowns.map(({ position }) => position)];
  };
  assert.deepEqual(await walk(growMemory), await walk(() => {}));
});
