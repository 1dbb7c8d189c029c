// Builds the npm package into dist/.

import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildModule, packageFolder, runTool } from "./cargo.js";

const [generated, dist] = [join(packageFolder, "ts/generated"), join(packageFolder, "dist")];
buildModule(["--lib"], generated, "surefoot");
rmSync(dist, { recursive: true, force: true });
runTool("typescript/bin/tsc", []);
mkdirSync(join(dist, "generated"));
for (const file of ["surefoot.js", "surefoot_bg.wasm"]) {
  copyFileSync(join(generated, file), join(dist, "generated", file));
}
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(packageFolder, "../..", file), join(dist, file));
}
