// The smallest page. It is loaded through an import map, and through Vite.

import { Mesh, PlaneGeometry } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { init, MeshGround, Surefoot } from "surefoot/three";

await init();
const gltf = await new GLTFLoader().loadAsync(new URL("bodies/mannequin.glb", import.meta.url).href);
const feet = new Surefoot(gltf, { ground: new MeshGround(new Mesh(new PlaneGeometry(20, 20).rotateX(-Math.PI / 2))) });
let footsteps = 0;
feet.addEventListener("footstep", () => footsteps++);
for (let frame = 0; frame < 180; frame++) {
  gltf.scene.position.z += 0.02;
  feet.update(1 / 60);
}
document.body.append(Object.assign(document.createElement("output"), { textContent: footsteps }));
