// The package as its users get it: packed, and installed in an empty folder.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import { build, createServer, preview } from "vite";

const APP = `import { parse, Runtime } from "wodloop";
const runtime = Runtime.create(parse("(21-15-9) Thrusters, Pullups").program);
runtime.handle("start", 0);
export const text = runtime.view().step?.text;
`;

const root = mkdtempSync(join(tmpdir(), "wodloop-"));
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: root, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(root, name), text);
const config = { root, configFile: false, logLevel: "error" };

test.beforeAll(() => {
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", run("npm", "pack", "--silent", resolve("../bindings/js")));
  write("app.js", APP);
  write("app.ts", `${APP}export { init, initSync } from "wodloop/init";`);
  write(
    "index.html",
    '<script type="module">import { text } from "./app.js"; document.title = text;</script>',
  );
});

test("the tarball works in Node, and its types check", () => {
  expect(run(process.execPath, "-e", 'import("./app.js").then((it) => console.log(it.text))')).toBe(
    "21 Thrusters",
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(run(resolve("node_modules/.bin/tsc"), ...flags, "app.ts")).toBe("");
});

test("the tarball works in a Vite app, served and built", async ({ page }) => {
  const local = { host: "127.0.0.1" };
  const served = await (await createServer({ ...config, server: local })).listen();
  await build(config);
  for (const server of [served, await preview({ ...config, preview: local })]) {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page).toHaveTitle("21 Thrusters");
    await server.close();
  }
});

/** Bundles `source` with esbuild, into a folder that has no packages around it. */
function bundle(source, { name, ...rest }) {
  const outfile = join(mkdtempSync(join(tmpdir(), "wodloop-")), name);
  const stdin = { contents: source, resolveDir: root };
  expect(buildSync({ stdin, outfile, bundle: true, logLevel: "silent", ...rest }).warnings).toEqual(
    [],
  );
  return outfile;
}

const FIRST_STEP = 'Runtime.create(parse("(21-15-9) Thrusters").program).view().upcoming.text';
const IMPORTS = `import { init, initSync, parse, Runtime } from "wodloop/init";
import wasm from "wodloop/wodloop.wasm";`;

test("an esbuild bundle for Node works from the bytes or a URL", () => {
  const bundles = [
    ["app.cjs", "cjs", "binary", `initSync(wasm); console.log(${FIRST_STEP});`],
    [
      "app.mjs",
      "esm",
      "file",
      `await init(new URL(wasm, import.meta.url)); console.log(${FIRST_STEP});`,
    ],
  ];
  for (const [name, format, loader, code] of bundles) {
    const options = {
      name,
      format,
      platform: "node",
      target: "node20",
      loader: { ".wasm": loader },
    };
    expect(run(process.execPath, bundle(IMPORTS + code, options))).toBe("21 Thrusters");
  }
});

test("a test runner loads it from a path", () => {
  const code = `import("wodloop/init").then(async ({ init, parse, Runtime }) => {
    await init(require.resolve("wodloop/wodloop.wasm"));
    console.log(${FIRST_STEP});
  })`;
  expect(run(process.execPath, "-e", code)).toBe("21 Thrusters");
});

test("a classic worker loads it with no top-level await", async ({ page }) => {
  const code = `${IMPORTS} init(wasm).then(() => ${FIRST_STEP}).catch(String).then(postMessage);`;
  const file = bundle(code, { name: "worker.js", format: "iife", loader: { ".wasm": "dataurl" } });
  const answer = (script) =>
    new Promise((resolve) => {
      const worker = new Worker(URL.createObjectURL(new Blob([script])));
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve(message);
    });
  expect(await page.evaluate(answer, readFileSync(file, "utf8"))).toBe("21 Thrusters");
});

test("a package that is not loaded says what to do", () => {
  const failure = (source) =>
    spawnSync(process.execPath, [
      bundle(source, { name: "app.mjs", format: "esm", platform: "node" }),
    ]);
  expect(`${failure(APP).stderr}`).toContain("import `wodloop/init`");
  expect(`${failure(APP.replace("wodloop", "wodloop/init")).stderr}`).toContain("call `initSync`");
  expect(run(process.execPath, "-p", 'require("wodloop/package.json").name')).toBe("wodloop");
});
