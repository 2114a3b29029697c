import { readFileSync } from "node:fs";
import { expect, race, tap, test } from "./page.js";

async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "#save-fit")]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

const word = (number) => Buffer.from(new Uint32Array([number]).buffer);

test("a swim is saved for a watch, with the pool that is picked", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", "# <b>Laps</b>\n8 x 100yd freestyle on 1:45");
  await tap(page, "#export-workout");
  await expect(page.locator("#fit-warnings")).toContainText("25yd: the pool is taken");
  await page.selectOption("#pool", "50m");
  await expect(page.locator("#fit-differences")).toBeHidden();
  const { name, bytes } = await saved(page);
  expect([name, bytes.includes(".FIT"), bytes.includes(word(9144))]).toEqual([
    "b-Laps-b.fit",
    true,
    true,
  ]);
});

test("a run is saved for a log, and so is a time that was only typed", async ({ page }) => {
  await race(page, "5k run", 1200);
  await tap(page, "#export-run");
  await expect(page.locator("#pool")).toBeHidden();
  expect((await saved(page)).bytes.includes(word(1_200_000))).toBe(true);

  await tap(page, "#leave-results");
  await tap(page, "#type-score");
  await tap(page, "#export-run");
  await expect(page.locator("#notice-text")).toContainText("no time to log");
  await page.locator(".needed input").first().fill("22:10");
  await tap(page, "#export-run");
  expect((await saved(page)).bytes.includes(word(1_330_000))).toBe(true);
});

test.describe("installed", () => {
  test.use({ serviceWorkers: "allow" });

  test("the exporter is downloaded when it is asked for, and then works offline", async ({
    page,
    context,
  }) => {
    const engines = () =>
      page.evaluate(async () => {
        const kept = await (await caches.open((await caches.keys())[0])).keys();
        return kept.filter(({ url }) => url.endsWith(".wasm")).length;
      });
    await page.goto("/");
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe("activated");
    await page.fill("#script", "Fran");
    expect(await engines()).toBe(1);
    await tap(page, "#export-workout");
    await expect(page.locator("#fit")).toBeVisible();
    expect(await engines()).toBe(2);

    await context.setOffline(true);
    await page.reload();
    await tap(page, "#export-workout");
    expect((await saved(page)).name).toBe("Fran.fit");
  });
});
