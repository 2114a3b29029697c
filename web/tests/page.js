// What the tests of the page share. Its clock stands still until a test moves it.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";

export { expect };

export const NOW = 1_800_000_000_000;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
export const classic = (name) => read(`../../examples/workouts/${name}.wod`);
export const DAY = read("fixtures/day.txt");

export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    context.on("request", (it) => it.url().includes(baseURL) || errors.push(it.url()));
    await context.clock.install({ time: 0 });
    await context.clock.pauseAt(NOW);
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Lets time pass with no timer firing, as in a tab that sleeps, and then draws one frame. */
export async function sleep(page, seconds) {
  await page.clock.fastForward(seconds * 1000);
}

/** Moves the system clock alone, as setting it does, and as sleep seems to on most systems. */
export async function jump(page, milliseconds) {
  await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + milliseconds);
}

/** Clicks after `seconds`, which by default are enough for it to be no double or late tap. */
export async function tap(page, selector, seconds = 2) {
  await sleep(page, seconds);
  await page.click(selector);
}

/** Like `tap`, for a button under More. */
export async function tapMore(page, selector, seconds = 2) {
  await tap(page, "#more", seconds - 0.6);
  await tap(page, selector, 0.6);
}

export const named = (page, name) => page.getByRole("button", { name, exact: true });

/** Types `text` as the score of `script`, on any `date`, and saves it. */
export async function log(page, script, text, date) {
  if (page.url() === "about:blank") await page.goto("/");
  await page.fill("#script", script);
  await tap(page, "#type-score");
  await page.locator(".needed input").first().fill(text);
  if (date) await page.fill("#date", date);
  await tap(page, "#save");
  await tap(page, "#leave-results");
}

/** Starts the clock on `script`, with no lead-in. */
export async function start(page, script) {
  if (page.url() === "about:blank") await page.goto("/");
  await page.fill("#script", script);
  await tap(page, "#start");
  await tap(page, "#main");
}

export async function end(page) {
  await tapMore(page, "#end");
  await tap(page, "#confirm");
}

/** Does `script` for time in `seconds`, and stays on its results. */
export async function race(page, script, seconds) {
  await start(page, script);
  await tap(page, "#main", seconds);
}

export const lines = (page) => page.locator("#board li span");
export const current = (page) => page.locator("#board .current span");
export const score = (page) => page.locator(".score");

export async function copiedLink(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await tap(page, "#share");
  await expect(page.locator("#notice-text")).toHaveText("Link copied.");
  return page.evaluate(() => navigator.clipboard.readText());
}
