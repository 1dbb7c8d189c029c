import type { Object3D } from "three";
import type { Cast } from "./cast.js";
import { find, make } from "./dom.js";

/** Tells what was found in a character: its legs, its clips and anything doubtful. */
export function showFindings({ file, blueprint, scale }: Cast, joints: readonly Object3D[]): void {
  const { anatomy, legLength } = blueprint.rig;
  const name = (joint: number): string => String(joints[joint].userData.name ?? joints[joint].name) || `#${joint}`;
  const used = blueprint.clips.found.filter(({ role }) => role).map((clip) => clip.name);
  const drawn = scale === 1 ? "" : `, drawn at ${(legLength * scale).toFixed(2)} m`;
  const rows = {
    Legs: `${anatomy.legs.length} of ${legLength.toFixed(2)} m${drawn}`,
    Feet: anatomy.legs.map(({ foot }) => name(foot)).join(", "),
    Pelvis: name(anatomy.pelvis),
    Clips: used.join(", ") || "none that stand or travel",
  };
  const doubts = [...anatomy.doubts, ...blueprint.clips.found.flatMap(({ fault }) => fault ?? [])];
  find("#body-name").textContent = file.name;
  find("#found").replaceChildren(...Object.entries(rows).flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]));
  find("#doubts").replaceChildren(...doubts.map((doubt) => make("li", {}, doubt)));
}
