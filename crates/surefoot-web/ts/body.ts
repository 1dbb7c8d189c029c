import * as wasm from "./generated/surefoot.js";
import { filling } from "./handle.js";
import { f32, f64, indices, type Numbers, type Quat, UNTURNED, type Vec3 } from "./math.js";

/** One joint, with its rest transform relative to its parent. */
export interface Joint {
  /** It is a hint for finding the rig, and settings go by it. The default is `""`. */
  name?: string;
  /** An index into the same list. A joint at the top has none. */
  parent?: number;
  /** In the model's units. The default is `[0, 0, 0]`. */
  translation?: Vec3;
  /** By default it is not turned. */
  rotation?: Quat;
  /** The default is `[1, 1, 1]`. */
  scale?: Vec3;
}

/** A skinned mesh as engines and glTF hold it. */
export interface SkinnedMesh {
  /** Three numbers a vertex. */
  positions: Numbers;
  /** Four a vertex: indices into `joints`. */
  influences: Numbers;
  /** Four a vertex. */
  weights: Numbers;
  /** Indices into the body's joints. */
  joints: Numbers;
  /** A column-major matrix for each of `joints`. */
  inverseBinds: Numbers;
}

/** A mesh that is fixed to one joint. */
export interface RigidMesh {
  /** An index into the body's joints. */
  joint: number;
  /** Three numbers a vertex, in that joint's space. */
  positions: Numbers;
}

/** A character as a file holds it. The joints are enough; meshes make the soles exact. */
export interface Body {
  /** Any nodes, in any order. Their indices name them everywhere else. */
  joints: readonly Joint[];
  /** Without them the soles are estimated from the joints. */
  meshes?: readonly (SkinnedMesh | RigidMesh)[];
  /** Joints by the names of VRM's humanoid bones, as `{ hips: 0, leftFoot: 7 }`. */
  boneMap?: Readonly<Record<string, number>>;
}

/** @internal */
export function sendBody({ joints, meshes = [], boneMap = {} }: Body): wasm.Body {
  const names = joints.map((joint) => joint.name ?? "");
  const parents = joints.map((joint) => joint.parent ?? -1);
  return filling(new wasm.Body(names, f64(parents), f32(joints.flatMap(restOf))), (body) => {
    for (const mesh of meshes) {
      if ("joint" in mesh) {
        body.add_rigid(mesh.joint, f32(mesh.positions));
      } else {
        const influences = indices("influences", mesh.influences, Uint16Array);
        body.add_skinned(f32(mesh.positions), influences, f32(mesh.weights), f64(mesh.joints), f32(mesh.inverseBinds));
      }
    }
    for (const [role, joint] of Object.entries(boneMap)) body.map_bone(role, joint);
  });
}

function restOf({ translation = [0, 0, 0], rotation = UNTURNED, scale = [1, 1, 1] }: Joint, index: number): number[] {
  if (translation.length !== 3 || rotation.length !== 4 || scale.length !== 3) {
    throw new Error(`joint #${index} must have a translation of 3 numbers, a rotation of 4 and a scale of 3`);
  }
  return [...translation, ...rotation, ...scale];
}
