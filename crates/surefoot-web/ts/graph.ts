import type { Clips } from "./clips.js";
import * as wasm from "./generated/surefoot.js";
import { Handle } from "./handle.js";

/** An animation graph over a rig's clips. Any number of characters can share one. */
export class Graph {
  /** @internal */
  readonly handle: Handle<wasm.Graph>;

  /** @param toml The text of a graph file. Without it this is the standard graph, which needs no wiring. */
  constructor(clips: Clips, toml?: string) {
    this.handle = new Handle("Graph", new wasm.Graph(clips.handle.value, toml));
  }

  /** Frees it now. Characters that play it go on working. */
  dispose(): void {
    this.handle.free();
  }
}
