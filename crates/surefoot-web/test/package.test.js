import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { packageFolder } from "../scripts/cargo.js";
import { launch, open, serve } from "./browser.js";
import { makeProject, manifest, npm } from "./project.js";

// A little over what docs/web.md states, so that growth is noticed. The goal is 300 KB.
const MOST_GZIPPED = 700_000;

const project = makeProject();
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

function runNode(...args) {
  // Without the variable, a runner inside a runner reports in its own words.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, env, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

async function assertWalks(address) {
  const { page, faults } = await open(browser, address);
  const failed = new Promise((resolve) => (faults.length > 0 ? resolve() : page.on("pageerror", resolve)));
  const footsteps = await Promise.race([page.textContent("output"), failed]);
  await page.close();
  assert.deepEqual(faults, []);
  assert.ok(Number(footsteps) >= 8);
}

test("all that a page downloads has not grown", (t) => {
  const dist = join(project, "node_modules/surefoot/dist");
  const files = readdirSync(dist, { recursive: true }).filter((file) => /\.(js|wasm)$/.test(file));
  const whole = Buffer.concat(files.map((file) => readFileSync(join(dist, file))));
  const gzipped = gzipSync(whole, { level: 9 }).length;
  t.diagnostic(`${whole.length} bytes, ${gzipped} gzipped, ${brotliCompressSync(whole).length} with Brotli`);
  assert.ok(gzipped <= MOST_GZIPPED);
});

// The types of the libraries in the recipes are not ours to check, and are written for bundlers.
for (const [page, ...flags] of [["web", "--module", "nodenext"], ["web-recipes", "--module", "preserve", "--jsx", "react-jsx", "--skipLibCheck"]]) {
  test(`the examples in ${page}.md agree with the types`, () => {
    const manual = readFileSync(join(packageFolder, `../../docs/${page}.md`), "utf8");
    const examples = [...manual.matchAll(/```(tsx?)\n(.*?)```/gs)].map(([, language, code], index) => {
      writeFileSync(join(project, `${page}-${index}.${language}`), code);
      return `${page}-${index}.${language}`;
    });
    assert.ok(examples.length > 0);
    runNode(join(packageFolder, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--target", "es2022", ...flags, ...examples);
  });
}

test("it loads through an import map", async (t) => {
  const server = await serve(project);
  t.after(server.close);
  await assertWalks(`${server.address}import-map.html`);
});

test("it loads in Vite's development server, with no configuration", async (t) => {
  const server = await createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await assertWalks((await server.listen()).resolvedUrls.local[0]);
});

test("it loads in Vite's build", async (t) => {
  await build({ root: project, logLevel: "error" });
  const server = await serve(join(project, "dist"));
  t.after(server.close);
  await assertWalks(server.address);
});

const oldest = manifest.peerDependencies.three.replace(">=", "");
for (const three of [manifest.devDependencies.three, oldest]) {
  test(`the tests in installed/ pass in Node with three ${three}`, (t) => {
    npm(project, "install", "--prefer-offline", `three@${three}`);
    const files = readdirSync(project).filter((file) => file.endsWith(".test.js"));
    const report = runNode("--test", "--test-reporter=spec", ...files);
    if (three !== oldest) report.split("\n").forEach((line) => t.diagnostic(line));
  });
}
