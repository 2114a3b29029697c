import { readFile } from "node:fs/promises";
import { init as load } from "./init.js";

export * from "./init.js";

/** Also takes a path or a `file:` URL, which Node's `fetch` cannot read. */
export const init: typeof load = async (source) => {
  if (typeof source !== "string" && !(source instanceof URL)) return load(source);
  if (/^(https?|data|blob):/.test(`${source}`)) return load(source);
  return load(await readFile(`${source}`.startsWith("file:") ? new URL(source) : source));
};
