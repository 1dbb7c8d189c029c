// Writes the playground's built-in bodies, each with a set of clips. SUREFOOT may name a program that is built already.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { packageFolder, run } from "./cargo.js";

const folder = join(packageFolder, "playground/public/bodies");
mkdirSync(folder, { recursive: true });
for (const body of ["mannequin", "dog", "spider"]) {
  const args = ["clips", body, "-o", join(folder, `${body}.glb`)];
  if (process.env.SUREFOOT) run(process.env.SUREFOOT, args);
  else run("cargo", ["run", "--locked", "--package", "surefoot-cli", "--", ...args]);
}
