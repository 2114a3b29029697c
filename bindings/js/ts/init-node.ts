import { readFile } from "node:fs/promises";
import { init as load } from "./init.js";

export * from "./init.js";

/** Node's `fetch` cannot read a file. */
export const init: typeof load = async (source) => {
  const isAFile =
    (source instanceof URL || typeof source === "string") && /^file:/.test(`${source}`);
  await load(isAFile ? await readFile(new URL(source)) : source);
};
