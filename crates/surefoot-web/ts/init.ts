import instantiate from "./generated/surefoot.js";

/** The address of `surefoot.wasm`, its bytes, or a module that was compiled from them. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL): BufferSource };
}

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;

/**
 * Loads the WebAssembly. Await it once before anything else; further calls cost nothing.
 *
 * @param source Needed only where a bundler does not follow `new URL(…, import.meta.url)`.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source ?? new URL("./generated/surefoot_bg.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @internal */
export function requireInit(): WebAssembly.Memory {
  if (!memory) throw new Error("surefoot is not loaded yet: `await init()` first");
  return memory;
}

async function load(source: WasmSource): Promise<void> {
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    ({ memory } = await instantiate({ module_or_path: isAddress ? await read(source) : source }));
  } catch (cause) {
    const what = isAddress ? String(source) : "what `init` was given";
    throw new Error(`surefoot's WebAssembly cannot be loaded from ${what}: ${String(cause)}`, { cause });
  }
}

async function read(address: string | URL): Promise<BufferSource> {
  // An import of Node's own modules would trouble bundlers for the browser.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs");
  if (files && String(address).startsWith("file:")) return files.readFileSync(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
