// Plays a baked file in three.js, and measures it with three's own matrices and rays.
import { readFile } from "node:fs/promises";
import { AnimationMixer, LoopOnce, Raycaster, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Samples a second. It falls between the baked frames, so three's interpolation is measured too. */
const RATE = 23;

/** Node has no image decoder, and images do not move feet. */
const blankTextures = () => ({ name: "blank_textures", loadTexture: async () => new Texture() });

/**
 * The first animation's name and length, and for each sample the root's place and each foot's.
 * `legs` is from `inspect --json`. A foot's `clearance` is the height of its sole's lowest pivot over the terrain,
 * looked for within `reach` metres.
 */
export async function play(path, legs, reach) {
  const bytes = new Uint8Array(await readFile(path)).buffer;
  const { scene, animations, parser } = await new GLTFLoader().register(blankTextures).parseAsync(bytes, "");
  const nodes = await parser.getDependencies("node");
  const [root, terrain] = ["surefoot_root", "terrain"].map((name) => scene.getObjectByName(name));
  scene.updateMatrixWorld(true);
  const feet = legs.map((leg) => {
    const joint = nodes[leg.nodes.at(-1)];
    const onJoint = (point) => joint.worldToLocal(root.localToWorld(new Vector3(...point)));
    return { joint, pivots: [leg.sole.heel, leg.sole.ball].map(onJoint) };
  });

  const heightOver = (point) => {
    const ray = new Raycaster(point.clone().setY(point.y + reach), new Vector3(0, -1, 0));
    return (ray.intersectObject(terrain)[0]?.distance ?? Infinity) - reach;
  };
  const measure = ({ joint, pivots }) => ({
    place: joint.getWorldPosition(new Vector3()),
    clearance: Math.min(...pivots.map((pivot) => heightOver(joint.localToWorld(pivot.clone())))),
  });

  const [clip] = animations;
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).setLoop(LoopOnce).play();
  const samples = Array.from({ length: Math.floor(clip.duration * RATE) }, (_, index) => {
    mixer.setTime(index / RATE);
    scene.updateMatrixWorld(true);
    return { root: root.getWorldPosition(new Vector3()), feet: feet.map(measure) };
  });
  return { name: clip.name, seconds: clip.duration, samples };
}
