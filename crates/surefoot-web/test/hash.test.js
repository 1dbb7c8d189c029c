import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { buildModule } from "../scripts/cargo.js";

test("the hashed scene gives the same hash in WebAssembly as in Rust", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-hashed-"));
  t.after(() => rmSync(folder, { recursive: true }));
  buildModule(["--example", "hashed"], folder, "hashed");
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const scene = await import(pathToFileURL(join(folder, "hashed.js")));
  scene.initSync({ module: readFileSync(join(folder, "hashed_bg.wasm")) });
  const [found, expected] = [scene.run(), scene.expected()].map((hash) => hash.toString(16));
  t.diagnostic(found);
  assert.equal(found, expected);
});
