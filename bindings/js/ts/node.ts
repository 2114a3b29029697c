import { readFileSync } from "node:fs";
import { initSync } from "../generated/wodloop.js";

initSync({ module: readFileSync(new URL("../generated/wodloop_bg.wasm", import.meta.url)) });

export * from "./api.js";
