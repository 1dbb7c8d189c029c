// Chromium on pages served from this machine, one frame at a time.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Only a hung page takes this long, however busy the machine is. */
const PATIENCE = 240_000;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; set CHROMIUM to a Chromium or a Chrome");
  const args = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath, args, timeout: PATIENCE });
}

/** A server of files and nothing more, which does not even know WebAssembly's type. */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const file = join(folder, new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { address: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** Opens a page whose frames wait for `play`. Its errors, and any request that would leave its server, go in `faults`. */
export async function open(browser, address, device = { viewport: { width: 960, height: 540 } }) {
  const page = await browser.newPage(device);
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  await page.route(
    (url) => url.protocol.startsWith("http") && url.origin !== new URL(address).origin,
    (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.addInitScript(() => {
    let [waiting, now] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.nextFrame = (seconds) => {
      const due = waiting;
      [waiting, now] = [[], now + 1000 * seconds];
      for (const callback of due) callback(now);
    };
  });
  await page.goto(address);
  return { page, faults };
}

/** Plays `seconds` at five frames a second. Software drawing is slow, so only the last frame's triangles are drawn, if any. */
export function play(page, seconds, isDrawn = true) {
  return page.evaluate(([frames, draws]) => {
    const context = WebGL2RenderingContext.prototype;
    const { drawArrays, drawElements, clear } = context;
    Object.assign(context, { drawArrays() {}, drawElements() {}, clear() {} });
    for (let frame = 1; frame < frames + Number(!draws); frame++) window.nextFrame(0.2);
    Object.assign(context, { drawArrays, drawElements, clear });
    if (draws) window.nextFrame(0.2);
  }, [Math.round(seconds * 5), isDrawn]);
}

export function idle(page) {
  return page.locator('body[aria-busy="false"]').waitFor();
}

/** Drops files on the page, each a path or `{ name, bytes }`, and waits until it has dealt with them. */
export async function drop(page, ...files) {
  const given = files.map((file) => (typeof file === "string" ? { name: basename(file), bytes: readFileSync(file) } : file));
  await page.evaluate((encoded) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of encoded) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    for (const type of ["dragover", "drop"]) {
      document.querySelector("canvas").dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    }
  }, given.map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString("base64") })));
  await idle(page);
}
