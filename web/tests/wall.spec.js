// A class on a wall, with nobody pressing.
import { expect, lines, sleep, tap, test } from "./page.js";

test.use({ viewport: { width: 1920, height: 1080 } });

const DAY = `Warm-up (5 min)
10 squats

Metcon
For time, cap 12:00
21 thrusters 95/65 lb
15/12 cal row
Every minute, do 5 swings 53/35 lb`;

async function startClass(page, text) {
  await page.goto("/");
  await page.fill("#script", text);
  await page.click("#run-class");
  await page.click("#class-go");
  await sleep(page, 10);
}

/** The share of the screen's height that a 0 takes in the type of `selector`. */
function digitHeight(page, selector) {
  return page.locator(selector).evaluate((it) => {
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(it);
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    return pen.measureText("0").actualBoundingBoxAscent / innerHeight;
  });
}

test("a class runs by itself, with both divisions, a plain cap and its finishers", async ({
  page,
}) => {
  await startClass(page, DAY);
  await expect(page.locator("#timer button:visible")).toHaveCount(0);
  await sleep(page, 300);
  await expect(page.locator("#timer header")).toContainText(/Get ready\s*Metcon/);
  await expect(page.locator("#clock")).toHaveText("0:30");
  await sleep(page, 30);
  await expect(lines(page)).toContainText([
    "12:00 cap",
    "21 thrusters at 95/65lb",
    "15/12 cal row",
  ]);

  await sleep(page, 61);
  await expect(page.locator("#upcoming")).toHaveText("5 swings 53/35lb");
  await sleep(page, 10);
  await expect(page.locator("#cap")).toHaveText("10:49");
  for (const digits of ["#clock", "#cap"]) {
    expect(await digitHeight(page, digits)).toBeGreaterThanOrEqual(0.4);
    await expect(page.locator(digits)).toBeInViewport({ ratio: 1 });
  }

  for (const key of ["a", "n", "f"]) await page.keyboard.press(key);
  for (const seconds of [100, 0.2, 30]) {
    await sleep(page, seconds);
    await page.keyboard.press("Space");
  }
  await page.reload();
  await expect(page.locator("#totals")).toHaveText("3. 3:21 2. 2:51 1. 2:51");
  await expect(page.locator("#clock")).toHaveText("3:21");
  await sleep(page, 600);
  await expect(page.locator(".finishers li")).toHaveText(["1. 2:51", "2. 2:51", "3. 3:21"]);
  await tap(page, "#to-logbook");
  await expect(page.locator(".mark")).toHaveText("Class. Finishers noted: 3");
});

test("a wall names the level, and has the whole plan unless a clock keeps all on one step", async ({
  page,
}) => {
  await page.goto("/");
  await page.fill(
    "#script",
    "Rx\nAMRAP 10\n2-4-6-8...\nburpees\nScaled\nAMRAP 8\n2-4-6-8...\nsquats",
  );
  await page.click("#levels >> text=Scaled");
  await page.click("#run-class");
  await page.click("#class-go");
  for (const seconds of [1, 0.6, 400]) {
    await sleep(page, seconds);
    if (seconds < 400) await page.keyboard.press("Space");
  }
  await expect(page.locator("#rounds")).toHaveText("Scaled");
  await expect(page.locator("#board")).toContainText(/8:00.*adding 2 each round/);
  await expect(page.locator("#totals")).toHaveText("");
  await sleep(page, 600);

  await tap(page, "#leave-results");
  await page.fill("#script", "EMOM 10\nOdd: 10 swings 24/16 kg\nEven: 12 dips");
  await tap(page, "#run-class");
  await page.click("#class-go");
  await sleep(page, 140);
  await expect(page.locator("#rounds")).toHaveText("Interval 3 of 10");
  await expect(lines(page).first()).toHaveText("10 swings 24/16kg");
});

test("the buttons show only while the pointer moves", async ({ page }) => {
  await startClass(page, DAY);
  await page.mouse.move(300, 300, { steps: 3 });
  await expect(page.locator("#timer button:visible")).toHaveCount(4);
  await sleep(page, 4);
  await expect(page.locator("#timer button:visible")).toHaveCount(0);
});

test("a coach is told beforehand of a section that no clock ends", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", DAY.replace(" (5 min)", ""));
  await page.click("#run-class");
  await expect(page.locator("#class-waits")).toContainText("No clock ends Warm-up.");
  await page.click("#class-go");
  await sleep(page, 600);
  await expect(page.locator("#upcoming")).toContainText("K moves on");
  await sleep(page, 2);
  await page.keyboard.press("k");
  await expect(page.locator("#rounds")).toHaveText("Metcon");
});
