import * as glue from "../generated/wodloop.js";

let isLoaded = false;

export function markLoaded(): void {
  isLoaded = true;
}

/** The raw exports, which only work once an entry has loaded the WebAssembly. */
export function wasm(): typeof glue {
  if (isLoaded) return glue;
  throw new Error("wodloop is not loaded: call `initSync`, or wait for `init`");
}
