import type { AnimationClip, AnimationMixer, Object3D } from "three";
import { type AddedAnimations, type Animation, type Body, Clips, Graph, Rig, type Settings } from "../index.js";
import { bodyOf, jointsOf, nameOf } from "./body.js";
import { clipReader } from "./clips.js";
import { type LoadedModel, sceneOf } from "./model.js";
import { restOf } from "./rest.js";
import { proxiesOf } from "./vrm.js";

/** None of these is needed. */
export interface BlueprintOptions {
  /** Overrides for the defaults. The `rig.` keys are read only here, when the rig is found. */
  settings?: Settings;
  /**
   * More clips, which take their roles before the model's own. A bare clip must be made for this model. A loaded file
   * may hold any rig with as many legs, and its clips are retargeted if they need it.
   */
  animations?: readonly (AnimationClip | LoadedModel)[];
  /** The text of a graph file, in place of the standard graph. */
  graph?: string;
  /** The mixer that animates the model, if there is one. It knows the rest pose of what it has already moved. */
  mixer?: AnimationMixer;
}

/** What all copies of one model share: its rig, its clips and its graph. The last two are made when first needed. */
export class Blueprint {
  /** The body that was found. */
  readonly rig: Rig;
  readonly #names: readonly string[];
  readonly #own: readonly Animation[];
  readonly #added: readonly AddedAnimations[];
  readonly #toml: string | undefined;
  #clips: Clips | undefined;
  #graph: Graph | undefined;

  /** A model that a mixer has already moved is read in its rest pose. It throws if no legs are found. */
  constructor(model: LoadedModel, { settings, animations = [], graph, mixer }: BlueprintOptions = {}) {
    const { nodes, body, animationOf } = read(model, mixer);
    this.#names = nodes.map(nameOf);
    const own = model.animations ?? [];
    const added = animations.filter((each) => !own.some((clip) => clip === each));
    this.#own = own.map(animationOf);
    this.#added = added.map((each) => ("tracks" in each ? { animations: [animationOf(each)] } : animationsIn(each)));
    this.#toml = graph;
    this.rig = new Rig(body, { settings, animations: this.#own });
  }

  /** Every clip, analysed: the model's own, then those of `animations`. */
  get clips(): Clips {
    return (this.#clips ??= new Clips(this.rig, this.#own, { added: this.#added }));
  }

  /** The graph over those clips. It throws if the graph file is at fault, or if no clip stands or travels. */
  get graph(): Graph {
    return (this.#graph ??= new Graph(this.clips, { toml: this.#toml }));
  }

  /** @internal */
  get suitsGraph(): boolean {
    return this.clips.handle.value.is_played(this.#toml !== undefined);
  }

  /** @internal The joints of a copy of the model. Whatever has been attached to the copy is passed over. */
  jointsIn(root: Object3D): Object3D[] {
    const nodes: Object3D[] = [];
    for (const node of jointsOf(root)) {
      if (nameOf(node) === this.#names[nodes.length]) nodes.push(node);
    }
    if (nodes.length < this.#names.length) {
      throw new Error(`the model is not a copy of the blueprint's: it lacks the joint "${this.#names[nodes.length]}"`);
    }
    return nodes;
  }

  /** Frees its memory now. Characters that were made from it go on working, but cannot change their drive. */
  dispose(): void {
    this.#graph?.dispose();
    this.#clips?.dispose();
    this.rig.dispose();
  }
}

function read(model: LoadedModel, mixer?: AnimationMixer): { nodes: Object3D[]; body: Body; animationOf: (clip: AnimationClip) => Animation } {
  const nodes = jointsOf(sceneOf(model));
  const rest = restOf(model, nodes, mixer);
  return { nodes, body: bodyOf(model, nodes, rest), animationOf: clipReader(nodes, proxiesOf(model, nodes, rest)) };
}

function animationsIn(file: LoadedModel): AddedAnimations {
  const { body, animationOf } = read(file);
  return { body, animations: (file.animations ?? []).map(animationOf), name: file.name };
}
