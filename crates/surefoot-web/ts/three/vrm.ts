// three-vrm keeps a second, "normalized" skeleton for clips to move, and copies it to the model's own bones in `vrm.update`.

import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Proxy } from "./clips.js";
import type { Joints } from "./joints.js";
import type { LoadedModel } from "./model.js";
import type { Rest } from "./rest.js";

const NORMALIZED_ROOT = "VRMHumanoidRig";

type Bones = Record<string, { node: Object3D }>;

/** @internal As much of three-vrm's `VRM` as is used. */
export interface Vrm {
  humanoid: {
    rawHumanBones: Bones;
    normalizedHumanBones: Bones;
    rawRestPose: Record<string, { position?: number[]; rotation?: number[] } | undefined>;
    update(): void;
  };
  springBoneManager?: { joints: Iterable<{ bone: Object3D }> } | null;
}

/** @internal */
export function vrmOf(model: LoadedModel): Vrm | undefined {
  const vrm = ("humanoid" in model ? model : (model as { userData?: { vrm?: unknown } }).userData?.vrm) as Vrm | undefined;
  return vrm?.humanoid?.rawHumanBones ? vrm : undefined;
}

/** @internal A scene does not lead to its VRM, whose update would undo every pose. */
export function requireVrm(model: LoadedModel, scene: Object3D): void {
  if (!vrmOf(model) && scene.getObjectByName(NORMALIZED_ROOT)) {
    throw new Error("the model is of three-vrm, so pass the `vrm` or the loaded file, and not its `scene`");
  }
}

/** @internal Whether it is something that three-vrm has added to the model, and no part of the body. */
export function isVrmMachinery(node: Object3D): boolean {
  return node.name === NORMALIZED_ROOT || /^VRM(Expression|LookAt)/.test(node.type) || "colliderMatrix" in node;
}

/** @internal The bones that its springs move. */
export function springsOf(vrm: Vrm | undefined): Set<Object3D> {
  return new Set(Array.from(vrm?.springBoneManager?.joints ?? [], ({ bone }) => bone));
}

/**
 * @internal Shows surefoot's pose again as soon as the humanoid has been copied, so that constraints and springs follow
 * it. `update` is that copy alone. The wrapper stays for good, since something else may wrap it in turn.
 */
export function watchVrm({ humanoid }: Vrm, joints: Joints): { update(): void; stop(): void } {
  const update = humanoid.update.bind(humanoid);
  let watched: Joints | undefined = joints;
  humanoid.update = () => {
    watched?.restore();
    update();
    watched?.showAgain();
  };
  return { update, stop: () => (watched = undefined) };
}

/** @internal The normalized bones, which clips from `createVRMAnimationClip` name. At rest their axes are the model's. */
export function proxiesOf(model: LoadedModel, nodes: readonly Object3D[], rest: readonly Rest[]): Proxy[] {
  const { rawHumanBones = {}, normalizedHumanBones = {} } = vrmOf(model)?.humanoid ?? {};
  return Object.entries(normalizedHumanBones).map(([bone, { node }]): Proxy => {
    const joint = nodes.indexOf(rawHumanBones[bone].node);
    const parent = rest[nodes.indexOf(nodes[joint].parent as Object3D)]?.inModel ?? new Matrix4();
    const [point, turn, parentTurn, toParent] = [new Vector3(), new Quaternion(), new Quaternion(), parent.clone().invert()];
    parent.decompose(point, parentTurn, point);
    const [before, after] = [parentTurn.clone().invert(), parentTurn.multiply(rest[joint].quaternion)];
    const convert: Proxy["convert"] = (property, values) => {
      const converted = new Float32Array(values.length);
      if (property === "rotation") {
        for (let at = 0; at < values.length; at += 4) turn.fromArray(values, at).premultiply(before).multiply(after).toArray(converted, at);
      } else if (property === "translation" && bone === "hips") {
        for (let at = 0; at < values.length; at += 3) point.fromArray(values, at).applyMatrix4(toParent).toArray(converted, at);
      } else {
        return undefined;
      }
      return converted;
    };
    return { node, joint, convert };
  });
}
