import type { AnimationMixer } from "three";
import type { Joints } from "./joints.js";

/** The mixer saves a joint's transform when an action starts, and puts that back when the action stops. */
type Mixer = AnimationMixer & { _activateAction?(action: unknown): void };

const watchers = new WeakMap<AnimationMixer, Set<Joints>>();

/**
 * @internal Has `mixer` see only the game's own pose. It does not rewrite values that have not changed, so it would
 * otherwise leave a correction in place. The function that this gives undoes it.
 */
export function watchMixer(mixer: AnimationMixer, joints: Joints): () => void {
  const all = watchers.get(mixer) ?? wrap(mixer);
  all.add(joints);
  return () => all.delete(joints);
}

// The wrappers stay for good, since something else may wrap them in turn. With no watchers they do nothing.
function wrap(mixer: Mixer): Set<Joints> {
  const all = new Set<Joints>();
  const update = mixer.update.bind(mixer);
  mixer.update = (dt) => {
    for (const joints of all) joints.restore();
    return update(dt);
  };
  const activate = mixer._activateAction?.bind(mixer);
  if (activate) {
    mixer._activateAction = (action) => {
      let work = (): void => activate(action);
      for (const joints of all) work = joints.whileRestored.bind(joints, work);
      work();
    };
  }
  watchers.set(mixer, all);
  return all;
}
