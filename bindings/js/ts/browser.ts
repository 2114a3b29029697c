import { init } from "./init.js";

await init(new URL("../generated/wodloop_bg.wasm", import.meta.url));

export * from "./api.js";
