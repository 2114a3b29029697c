// The package as its users get it: packed, and installed in an empty folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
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
  write("app.ts", APP);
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
