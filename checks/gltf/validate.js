// The Khronos validator.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import validator from "gltf-validator";

const ERROR = 0;

/** Each error in a file, as its code and place. `addedAnimations` is how many were put before the input's own. */
export async function errors(path, addedAnimations = 0) {
  const bytes = async (file) => new Uint8Array(await readFile(file));
  const report = await validator.validateBytes(await bytes(path), {
    maxIssues: 0,
    externalResourceFunction: (uri) => bytes(join(dirname(path), decodeURIComponent(uri))),
  });
  const indexInInput = (index) => (index < addedAnimations ? "added" : index - addedAnimations);
  const asInInput = (pointer) => pointer.replace(/(?<=^\/animations\/)\d+/, indexInInput);
  return report.issues.messages
    .filter((issue) => issue.severity === ERROR)
    .map((issue) => `${issue.code} at ${asInInput(issue.pointer ?? "")}`);
}
