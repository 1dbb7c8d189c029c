import type { AnimationAction, AnimationMixer, Object3D } from "three";
import { Playback } from "../stage.js";
import type { Joints } from "./joints.js";

/** The mixer saves a joint's transform when an action starts, and puts that back when the action stops. */
type Mixer = AnimationMixer & { _activateAction?(action: unknown): void };

/** three has no public way to list the actions that are active. They come first. */
interface Actions {
  _actions: AnimationAction[];
  _nActiveActions: number;
}

/** The properties that it moves, each with the value that it found there. */
interface Bindings {
  _bindings: { binding: { node?: Object3D; parsedPath: { propertyName: string } }; buffer: number[]; valueSize: number; _origIndex: number }[];
  _nActiveBindings: number;
}

type Parts = Pick<Object3D, "position" | "quaternion" | "scale">;

const watchers = new WeakMap<AnimationMixer, Joints[]>();

/**
 * @internal Has `mixer` see only the game's own pose. It does not rewrite values that have not changed, so it would
 * otherwise leave a correction in place. The function that this gives undoes it.
 */
export function watchMixer(mixer: AnimationMixer, joints: Joints): () => void {
  const all = watchers.get(mixer) ?? wrap(mixer);
  all.push(joints);
  return () => all.splice(all.indexOf(joints), 1);
}

/** @internal How each object that a mixer is moving was before that. */
export function savedBy(mixer: AnimationMixer): Map<Object3D, Parts> {
  const { _bindings: bindings, _nActiveBindings: count } = mixer as unknown as Bindings;
  const saved = new Map<Object3D, Parts>();
  for (const { binding: { node, parsedPath: { propertyName: part } }, buffer, valueSize, _origIndex: slot } of bindings.slice(0, count)) {
    if (!node?.isObject3D || valueSize < 3 || (part !== "position" && part !== "quaternion" && part !== "scale")) continue;
    const parts = saved.get(node) ?? { position: node.position.clone(), quaternion: node.quaternion.clone(), scale: node.scale.clone() };
    parts[part].fromArray(buffer, valueSize * slot);
    saved.set(node, parts);
  }
  return saved;
}

/** @internal An action that has ended or faded out stays among the mixer's, with no weight. */
export function playbackOf(mixer: AnimationMixer): number {
  const { _actions: actions, _nActiveActions: count } = mixer as unknown as Actions;
  let playback: number = Playback.stopped;
  for (let index = 0; index < count; index++) {
    const action = actions[index];
    if (!action.enabled || action.getEffectiveWeight() <= 0) continue;
    const isAtEnd = action.timeScale < 0 ? action.time <= 0 : action.time >= action.getClip().duration;
    if (action.paused && action.clampWhenFinished && isAtEnd) return Playback.finished;
    playback = Playback.playing;
  }
  return playback;
}

// The wrappers stay for good, since something else may wrap them in turn. With no watchers they do nothing.
function wrap(mixer: Mixer): Joints[] {
  const all: Joints[] = [];
  const update = mixer.update.bind(mixer);
  mixer.update = (dt) => {
    for (const joints of all) joints.restore();
    return update(dt);
  };
  const activate = mixer._activateAction?.bind(mixer);
  if (activate) {
    mixer._activateAction = (action) => {
      const shown = all.filter((joints) => joints.restore());
      activate(action);
      for (const joints of shown) joints.showAgain();
    };
  }
  watchers.set(mixer, all);
  return all;
}
