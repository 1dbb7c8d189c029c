// Builds WebAssembly with cargo, and binds it to JavaScript.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const packageFolder = join(import.meta.dirname, "..");
const TARGET = "wasm32-unknown-unknown";
/** A build for size calls even the smallest helpers. Inlining those costs a little download, and saves much of an update. */
const INLINING = ["-C", "llvm-args=-inline-threshold=25"];

/**
 * Runs a program in the package's folder. Its output goes to stderr, since `npm pack` has its own use for stdout.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  execFileSync(program, args, { cwd: packageFolder, stdio: ["ignore", 2, 2] });
}

/**
 * Runs a script from `node_modules`.
 * @param {string} script
 * @param {string[]} args
 */
export function runTool(script, args) {
  run(process.execPath, [join(packageFolder, "node_modules", script), ...args]);
}

/**
 * Writes `name.js`, `name.d.ts` and `name_bg.wasm` to `folder`.
 * @param {string[]} what Cargo's flags for the library or an example.
 * @param {string} folder
 * @param {string} name
 */
export function buildModule(what, folder, name) {
  const module = compile(what);
  const tool = ["run", "--locked", "--quiet", "--package", "surefoot-bindgen", "--features", "tool"];
  run("cargo", [...tool, "--", module, folder, name]);
  // In order of name, like functions are neighbours and compress better. The names can then go.
  const bound = join(folder, `${name}_bg.wasm`);
  runTool("binaryen/bin/wasm-opt", [bound, "-Oz", "--reorder-functions-by-name", "--strip-debug", "-o", bound]);
}

/**
 * @param {string[]} what
 * @returns {string} The module's path, wherever cargo has been told to build.
 */
function compile(what) {
  const args = ["rustc", "--locked", "--package", "surefoot-web", ...what, "--profile", "web", "--target", TARGET];
  const messages = execFileSync("cargo", [...args, "--message-format", "json-render-diagnostics", "--", ...INLINING], {
    cwd: packageFolder,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  /** @type {string[]} */
  const files = messages.split("\n").flatMap((line) => (line ? (JSON.parse(line).filenames ?? []) : []));
  const module = files.findLast((file) => file.endsWith(".wasm"));
  if (!module) throw new Error("cargo built no WebAssembly module");
  return module;
}
