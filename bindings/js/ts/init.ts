// The entry that loads nothing by itself: for bundlers, workers and test runners.
import * as glue from "../generated/wodloop.js";
import { markLoaded } from "./wasm.js";

export * from "./api.js";

/** The bytes of `wodloop/wodloop.wasm`, or the module that was compiled from them. */
export type Wasm = ArrayBuffer | ArrayBufferView | WebAssembly.Module;

/** Loads the engine from its bytes, a URL or a response. Once it is loaded, this does nothing. */
export async function init(source: Wasm | URL | string | Response): Promise<void> {
  await glue.default({ module_or_path: source });
  markLoaded();
}

/** Loads the engine at once. Once it is loaded, this does nothing. */
export function initSync(bytes: Wasm): void {
  glue.initSync({ module: bytes });
  markLoaded();
}
