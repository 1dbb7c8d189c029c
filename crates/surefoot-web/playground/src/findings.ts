import type { Object3D } from "three";
import type { Cast } from "./cast.js";
import { find, make } from "./dom.js";
import type { ModelFile } from "./files.js";

/** Tells what was found in a character: its legs, its clips and anything doubtful. */
export function showFindings({ file, blueprint, scale }: Cast, joints: readonly Object3D[]): void {
  const { anatomy, legLength } = blueprint.rig;
  const name = (joint: number): string => String(joints[joint].userData.name ?? joints[joint].name) || `#${joint}`;
  const used = blueprint.clips.found.filter(({ role }) => role).map((clip) => clip.name);
  const drawn = scale === 1 ? " m" : ` units, drawn at ${(legLength * scale).toFixed(2)} m`;
  const rows = {
    Legs: `${anatomy.legs.length} of ${legLength.toFixed(2)}${drawn}`,
    Feet: anatomy.legs.map(({ foot }) => name(foot)).join(", "),
    Pelvis: name(anatomy.pelvis),
    Clips: used.join(", ") || "none that stand or travel",
  };
  const doubts = [...anatomy.doubts, ...blueprint.clips.found.flatMap(({ fault }) => fault ?? [])];
  find("#body-name").textContent = file.name;
  find("#found").replaceChildren(...Object.entries(rows).flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]));
  find("#doubts").replaceChildren(...doubts.map((doubt) => make("li", {}, doubt)));
}

/** What each clip of an added file does, or why it does nothing. */
export function fateOf({ file: own, clipFiles, blueprint }: Cast, file: ModelFile): string {
  const before = [own, ...clipFiles.slice(0, clipFiles.indexOf(file))];
  const first = before.reduce((count, { model }) => count + model.animations.length, 0);
  const clips = blueprint.clips.found.slice(first, first + file.model.animations.length);
  const used = clips.filter(({ role }) => role).map(({ name, role }) => `"${name}" as ${role?.replace("_", " ")}`);
  const unused = clips.filter(({ name, fault, role }) => (name || fault) && !role);
  const reason = unused.length === 1 ? `${unused[0].name} is not used: ${unused[0].whyUnused}`.trim() : `${unused.length} are not used`;
  return [used.join(", "), unused.length > 0 ? reason : ""].filter(Boolean).join("; ") || "none of its clips moves a joint";
}

/** Lists the added files, each with a button that takes it away. */
export function showClipFiles(cast: Cast, remove: (file: ModelFile) => void): void {
  const rows = cast.clipFiles.map((file) => {
    const button = make("button", { ariaLabel: `Remove ${file.name}`, onclick: () => remove(file) }, "Remove");
    return make("li", {}, make("p", {}, make("strong", {}, file.name), fateOf(cast, file)), button);
  });
  find("#clip-list").replaceChildren(...rows);
}
