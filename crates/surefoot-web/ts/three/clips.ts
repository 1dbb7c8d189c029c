import {
  type AnimationClip,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Object3D,
  PropertyBinding,
} from "three";
import type { Animation, Track } from "../index.js";

/** Keys a second for a curve that only three can play. */
const FINE_RATE = 60;
/** Over five minutes' worth. A longer curve gets them farther apart. */
const MOST_KEYS = 20_000;
const PROPERTIES = new Map<string, Track["property"]>([
  ["position", "translation"],
  ["quaternion", "rotation"],
  ["scale", "scale"],
]);

interface Curve {
  createInterpolant(): { evaluate(seconds: number): ArrayLike<number> };
}

/** @internal The tracks of `clip` that move any of `nodes`. Morph targets and materials stay the mixer's. */
export function animationOf(clip: AnimationClip, nodes: readonly Object3D[]): Animation {
  const tracks = clip.tracks.flatMap((track): Track[] => {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track.name);
    const name = objectName === "bones" ? objectIndex : nodeName;
    const joint = nodes.findIndex((node) => node.name === name || node.uuid === name);
    const property = PROPERTIES.get(propertyName);
    return joint >= 0 && property && propertyIndex === undefined ? [{ joint, property, ...keysOf(track) }] : [];
  });
  return { name: clip.name, tracks };
}

function keysOf(track: KeyframeTrack): Pick<Track, "times" | "values" | "interpolation"> {
  const { times, values } = track;
  if (track.getInterpolation() === InterpolateDiscrete) return { times, values, interpolation: "step" };
  if (track.getInterpolation() === InterpolateLinear) return { times, values };
  const [start, span] = [times[0], times[times.length - 1] - times[0]];
  const gaps = Math.min(Math.ceil(span * FINE_RATE), MOST_KEYS);
  const fine = Array.from({ length: gaps + 1 }, (_, key) => start + (span * key) / Math.max(gaps, 1));
  const curve = (track as unknown as Curve).createInterpolant();
  return { times: fine, values: fine.flatMap((seconds) => Array.from(curve.evaluate(seconds))) };
}
