import { readFileSync } from "node:fs";
import { initSync } from "./init.js";

try {
  initSync(readFileSync(new URL("../generated/wodloop_bg.wasm", import.meta.url)));
} catch (cause) {
  throw new Error("wodloop cannot load its wasm; in a bundle, import `wodloop/init`", { cause });
}

export * from "./api.js";
