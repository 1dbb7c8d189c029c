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

/** @internal A node that a track may name in place of a joint, and the joint's keys for that node's. */
export interface Proxy {
  node: Object3D;
  joint: number;
  convert(property: Track["property"], values: ArrayLike<number>): ArrayLike<number> | undefined;
}

type Target = Pick<Track, "joint" | "property"> & { proxy?: Proxy };

/** @internal Gives the tracks of a clip that move any of `nodes`. Morph targets and materials stay the mixer's. */
export function clipReader(nodes: readonly Object3D[], proxies: readonly Proxy[]): (clip: AnimationClip) => Animation {
  // The clips of a file all name the same tracks.
  const targets = new Map<string, Target | undefined>();
  const trackOf = (track: KeyframeTrack): Track[] => {
    if (!targets.has(track.name)) targets.set(track.name, targetOf(track.name, nodes, proxies));
    const target = targets.get(track.name);
    if (!target) return [];
    const [{ joint, property, proxy }, keys] = [target, keysOf(track)];
    const values = proxy ? proxy.convert(property, keys.values) : keys.values;
    return values ? [{ joint, property, times: keys.times, interpolation: keys.interpolation, values }] : [];
  };
  return (clip) => ({ name: clip.name, tracks: clip.tracks.flatMap(trackOf) });
}

function targetOf(track: string, nodes: readonly Object3D[], proxies: readonly Proxy[]): Target | undefined {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track);
  const name = objectName === "bones" ? objectIndex : nodeName;
  const isNamed = (node: Object3D): boolean => node.name === name || node.uuid === name;
  const proxy = proxies.find(({ node }) => isNamed(node));
  const [joint, property] = [proxy?.joint ?? nodes.findIndex(isNamed), PROPERTIES.get(propertyName)];
  return joint >= 0 && property && propertyIndex === undefined ? { joint, property, proxy } : undefined;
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
