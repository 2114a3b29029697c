// The declarations of `wodloop/translate/init`.

export { init, initSync, type Wasm } from "./init.js";
export * from "./translation.js";
