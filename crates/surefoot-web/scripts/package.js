// Builds the npm package into dist/.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { minifySync } from "vite";
import { buildModule, packageFolder, runTool } from "./cargo.js";

const [generated, dist] = [join(packageFolder, "ts/generated"), join(packageFolder, "dist")];
buildModule(["--lib"], generated, "surefoot");
rmSync(dist, { recursive: true, force: true });
runTool("typescript/bin/tsc", []);
mkdirSync(join(dist, "generated"));
for (const file of ["surefoot.js", "surefoot_bg.wasm"]) {
  copyFileSync(join(generated, file), join(dist, "generated", file));
}
// A page that uses an import map has no bundler to do this. Names stay, for stack traces, and the types keep the docs.
for (const file of readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"))) {
  const path = join(dist, file);
  writeFileSync(path, minifySync(file, readFileSync(path, "utf8"), { module: true, mangle: false }).code);
}
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(packageFolder, "../..", file), join(dist, file));
}
