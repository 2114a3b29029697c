import { init } from "wodloop/init";
import wasm from "wodloop/wodloop.wasm?url";
import { start } from "./app";
import { find, setText } from "./screens/dom";

try {
  await init(wasm);
  start();
} catch (error) {
  const advice = "Check your connection, and that this browser allows WebAssembly.";
  setText(find("loading-text"), `The timer could not be loaded. ${advice} (${error})`);
}

// Where it cannot be had, the page still works online.
if (import.meta.env.PROD) navigator.serviceWorker?.register("offline.js").catch(() => {});
