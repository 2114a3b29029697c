// The declarations of `wodloop/fit/init`.

export * from "./fit.js";
export { init, initSync, type Wasm } from "./init.js";
