import type { Clips } from "./clips.js";
import * as wasm from "./generated/surefoot.js";
import { Handle } from "./handle.js";

/** None of these is needed. */
export interface GraphOptions {
  /** The text of a graph file. The default is the standard graph, which needs no wiring. */
  toml?: string;
}

/** An animation graph over a rig's clips. Any number of characters can share one. */
export class Graph {
  /** @internal */
  readonly handle: Handle<wasm.Graph>;

  /** It throws if the file is at fault or, with none, if no clip stands or travels. */
  constructor(clips: Clips, { toml }: GraphOptions = {}) {
    this.handle = new Handle("Graph", new wasm.Graph(clips.handle.value, toml));
  }

  /** Frees it now. Characters that play it go on working. */
  dispose(): void {
    this.handle.free();
  }
}
