import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

const WORKER = "offline.js";
/** The engines that are downloaded only when they are asked for. */
const ON_DEMAND = /\/(fit|translate)\/generated\//;

/** Tells the service worker which files the page needs, and makes it new when any of them is. */
const offline = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const built = Object.values(bundle).filter(({ fileName }) => fileName !== WORKER);
    const copied = readdirSync("public");
    const hash = createHash("sha256");
    for (const { code, source } of built) hash.update(code ?? source);
    for (const name of copied) hash.update(readFileSync(`public/${name}`));
    const needed = built.filter(({ originalFileNames = [] }) => !ON_DEMAND.test(originalFileNames));
    const files = JSON.stringify(["./", ...needed.map(({ fileName }) => fileName), ...copied]);
    const version = JSON.stringify(hash.digest("hex").slice(0, 16));
    bundle[WORKER].code = `const FILES = ${files}, VERSION = ${version};\n${bundle[WORKER].code}`;
  },
};

export default {
  base: "./",
  // The package and the example workouts lie outside this folder.
  server: { fs: { allow: [".."] } },
  plugins: [offline],
  build: {
    rolldownOptions: {
      input: { index: "index.html", offline: "worker/offline.ts" },
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? WORKER : "assets/[name]-[hash].js"),
      },
    },
  },
};
