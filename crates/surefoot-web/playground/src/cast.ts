import { type AnimationClip, MathUtils, Mesh, type Object3D, Quaternion, Texture } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { ClipInfo } from "surefoot";
import { Blueprint, type Settings } from "surefoot/three";
import type { ModelFile } from "./files.js";
import { REFLECTIONS } from "./sky.js";

/** A person's, in metres. */
const STANDARD_LEG = 0.85;
/** A body is scaled until its legs are this long, so that the course suits it. */
const SUITED_LEGS = [0.6, 1] as const;

/** A clip of the model's own that stays in place, so that a mixer can play it. */
export interface Playable extends ClipInfo {
  clip: AnimationClip;
}

/** A character that is ready to be put in the lanes. */
export class Cast {
  readonly file: ModelFile;
  /** The newest first, which gives its clips the first claim to their roles. */
  readonly clipFiles: readonly ModelFile[];
  readonly blueprint: Blueprint;
  readonly playable: readonly Playable[];
  readonly scale: number;
  /** Its legs in the world against a person's. */
  readonly stature: number;

  constructor(file: ModelFile, clipFiles: readonly ModelFile[], settings: Settings) {
    this.file = file;
    this.clipFiles = clipFiles;
    this.blueprint = new Blueprint(file.model, { settings, animations: clipFiles.map(({ model }) => model) });
    const { rig } = this.blueprint;
    // The mixer cannot play added clips, so it needs the roles that the model's own have without them.
    const alone = clipFiles.length > 0 ? new Blueprint(file.model, { settings }) : undefined;
    const { found } = (alone ?? this.blueprint).clips;
    alone?.dispose();
    const own = file.model.animations.map((clip, index) => ({ ...found[index], clip }));
    this.playable = own.filter(({ role, hasRootMotion }) => role && !hasRootMotion);
    this.scale = MathUtils.clamp(rig.legLength, ...SUITED_LEGS) / rig.legLength;
    this.stature = (rig.legLength * this.scale) / STANDARD_LEG;
  }

  /** A copy of the model that stands up, faces +Z and casts shadows. */
  copy(): Object3D {
    const model = clone(this.file.model.scene);
    model.quaternion.copy(new Quaternion(...this.blueprint.rig.facingCorrection));
    model.scale.setScalar(this.scale);
    model.traverse((node) => {
      if ("isLight" in node) node.layers.disableAll();
      if (!(node instanceof Mesh)) return;
      Object.assign(node, { castShadow: true, receiveShadow: true, frustumCulled: false });
      for (const material of [node.material].flat()) {
        if (material.metalness > 0) Object.assign(material, { envMap: REFLECTIONS, envMapIntensity: material.metalness });
      }
    });
    return model;
  }

  /** The renderer takes the meshes up again if they are drawn again. */
  dispose(): void {
    this.blueprint.dispose();
    this.file.model.scene.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      node.geometry.dispose();
      for (const material of [node.material].flat()) {
        for (const part of Object.values(material)) if (part instanceof Texture && part !== REFLECTIONS) part.dispose();
        material.dispose();
      }
    });
  }
}
