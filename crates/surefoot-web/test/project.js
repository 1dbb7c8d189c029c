// An empty project with the packed tarball installed in it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFolder } from "../scripts/cargo.js";

export const manifest = JSON.parse(readFileSync(join(packageFolder, "package.json"), "utf8"));

/** What the tests and the manual's recipes use beside the package. */
const PEERS = [
  "three",
  "@types/three",
  "@pixiv/three-vrm",
  "@pixiv/three-vrm-animation",
  "@dimforge/rapier3d-compat",
  "@react-three/fiber",
  "react",
  "@types/react",
];

export function npm(cwd, ...args) {
  return execFileSync("npm", [...args, "--no-audit", "--no-fund", "--loglevel=error"], { cwd, encoding: "utf8" });
}

/** It packs what `npm run site` has built. */
export function makeProject() {
  const project = mkdtempSync(join(tmpdir(), "surefoot-project-"));
  const tarball = npm(packageFolder, "pack", "--ignore-scripts", "--pack-destination", project).trim();
  const peers = PEERS.map((name) => `${name}@${manifest.devDependencies[name]}`);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  npm(project, "install", "--prefer-offline", `./${tarball}`, ...peers);
  cpSync(join(packageFolder, "test/installed"), project, { recursive: true });
  cpSync(join(packageFolder, "playground/public/bodies"), join(project, "bodies"), { recursive: true });
  return project;
}
