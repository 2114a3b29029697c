import {
  classic,
  current,
  DAY,
  expect,
  lines,
  PHONE,
  score,
  sleep,
  start,
  tap,
  test,
} from "./page.js";

test("Fran ends with one press, or step by step", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", classic("fran"));
  await page.click("#start");
  await expect(page.locator("#clock")).toHaveText("10");
  await sleep(page, 10);
  await expect(page.locator("#main-label")).toHaveText("Done");
  await tap(page, "#main", 222);
  await expect(score(page)).toHaveText("3:42");

  await tap(page, "#leave-results");
  await start(page, classic("fran"));
  for (const [round, reps] of [21, 15, 9].entries()) {
    await expect(page.locator("#rounds")).toHaveText(`Round ${round + 1} of 3`);
    await expect(current(page)).toHaveText(`${reps} Thrusters 95lb`);
    await tap(page, "#next", 44 - round * 10);
    await expect(current(page)).toHaveText(`${reps} Pullups`);
    await sleep(page, 40);
    await page.keyboard.press("n");
  }
  await expect(page.locator(".chart b")).toHaveText(["1:24", "1:14", "1:04"]);
});

test("an untouched EMOM shows its whole round, and one that is slept through wakes in place", async ({
  page,
}) => {
  await start(page, "EMOM 10\n5 pull-ups\n10 push-ups\n15 squats");
  await sleep(page, 310);
  await expect(lines(page)).toHaveText(["5 pull-ups", "10 push-ups", "15 squats"]);
  await expect(page.locator("#rounds")).toHaveText("Interval 6 of 10");
  await expect(page.locator("#clock")).toHaveText("0:50");
  await tap(page, "#main");
  await expect(page.locator("#phase")).toContainText("Wait");
});

for (const [width, height, leastType] of [
  [320, 520, 16],
  [667, 300, 16],
  [1920, 1080, 60],
]) {
  test(`the timer fits ${width}×${height}, with no ? and no second clock`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    for (const name of ["fight-gone-bad", "tabata", "open-19.2", "murph", "kalsu", "linda"]) {
      await start(page, classic(name));
      await sleep(page, 70);
      expect((await lines(page).allTextContents()).join()).not.toContain("?");
      expect((await current(page).allTextContents()).join()).not.toMatch(/\d:\d\d/);
      const parts = "#phase, #clock, #board span, #asks input, #timer nav button:visible";
      for (const part of await page.locator(parts).all())
        await expect(part).toBeInViewport({ ratio: 0.9 });
      const type = await page.locator("#board").evaluate((it) => getComputedStyle(it).fontSize);
      expect(Number.parseFloat(type), name).toBeGreaterThanOrEqual(leastType);
      await tap(page, "#end");
      await tap(page, "#end-it");
      await tap(page, "#leave-results");
    }
  });
}

test("the big button counts rounds, and resumes", async ({ page }) => {
  await start(page, classic("cindy"));
  await tap(page, "#main", 60);
  await tap(page, "#pause");
  await expect(page.locator("#main-label")).toHaveText("Resume");
  await tap(page, "#main", 600);
  await expect(page.locator("#rounds")).toHaveText("Round 2");
  await expect(page.locator("#clock")).toHaveText("18:58");
  await expect(page.locator("#main-label")).toHaveText("Round done");
});

test("a double tap counts once", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", classic("cindy"));
  await page.dblclick("#start");
  await expect(page.locator("#phase")).toHaveText("Get ready");
  await sleep(page, 70);
  for (const selector of ["#main", "#next"]) {
    await tap(page, selector);
    await tap(page, selector, 0.3);
  }
  await expect(page.locator("#rounds")).toHaveText("Round 2");
  await expect(current(page)).toHaveText("10 Pushups");
  await sleep(page, 1);
  for (const key of ["Space", "Space", "f"]) await page.keyboard.press(key);
  await expect(page.locator("#rounds")).toHaveText("Round 3");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap just after a bell reaches neither the next interval nor the next screen", async ({
    page,
  }) => {
    await start(page, "EMOM 2\n5 dips\n5 rows");
    const { x, y } = await page.locator("#main").boundingBox();
    await sleep(page, 60.05);
    await page.touchscreen.tap(x + 50, y + 20);
    await expect(current(page)).toHaveText("5 dips");
    await sleep(page, 60);
    await sleep(page, 1);
    await page.tap("#leave-results");
    await page.getByLabel("All as written").tap();
    await expect(score(page)).toHaveText("0 of 2 intervals");
    await expect(page.locator("#results")).toBeVisible();
  });
});

test("End asks first, and a double tap does not answer", async ({ page }) => {
  await start(page, classic("fran"));
  await tap(page, "#end");
  await page.click("#end-it");
  await tap(page, "#keep-going");
  await expect(page.locator("#ending")).toBeHidden();
  for (const key of ["e", "Escape", "e", "e"]) {
    await expect(page.locator("#timer")).toBeVisible();
    await sleep(page, 1);
    await page.keyboard.press(key);
  }
  await expect(page.locator("#outcome")).toContainText("Ended early at 0:08");
});

test("a lift takes its load set by set, and carries it to the next", async ({ page }) => {
  await start(page, "Back squat 5x5");
  await page.getByLabel("Set 1").fill("135");
  await tap(page, "#main");
  await expect(page.getByLabel("Set 2")).toHaveAttribute("placeholder", "135");
  await expect(current(page)).toContainText("135");
  await sleep(page, 2);
  await page.keyboard.press("l");
  await page.keyboard.type("155 lb\n");
  for (let set = 2; set <= 5; set++) {
    await sleep(page, 60);
    await page.keyboard.press("Space");
  }
  await expect(score(page)).toHaveText("155lb");
  await expect(page.locator(".needed input").last()).toHaveAttribute("placeholder", "155lb");
  await expect(page.locator(".needed input")).toHaveCount(5);
  await expect(page.locator(".needed input").first()).toHaveValue("135");
});

test("a max effort that nobody pressed through to is asked for", async ({ page }) => {
  await start(page, "EMOM 2\n5 burpees\nMax cal row");
  await sleep(page, 70);
  await page.getByLabel("Round 1: Max calorie row").fill("12");
  await sleep(page, 70);
  await page.locator(".needed").getByLabel("Round 2: Max calorie row").fill("10");
  await expect(score(page)).toHaveText("32 reps in all");
});

test("no button moves under the finger", async ({ page }) => {
  const places = () =>
    page.locator("#timer nav div button").evaluateAll((all) => all.map((it) => it.offsetLeft));
  await start(page, "(2) 5 Dips, 5 Rows, Rest 1:00 between rounds");
  const first = await places();
  for (const button of ["#pause", "#pause", "#main", "#main"]) {
    await tap(page, button);
    expect(await places()).toEqual(first);
  }
  await expect(page.locator("#main-label")).toHaveText("Done");
});

test("a Start now that comes just after the lead-in does not finish the workout", async ({
  page,
}) => {
  await page.goto("/");
  await page.fill("#script", classic("fran"));
  await tap(page, "#start");
  await sleep(page, 10);
  await tap(page, "#main", 2);
  await expect(current(page)).toHaveText("21 Thrusters 95lb");
});

test("a station asks for its reps, also while the next one runs", async ({ page }) => {
  await start(page, classic("fight-gone-bad"));
  await sleep(page, 55);
  await page.getByLabel("Wall Balls").pressSequentially("2");
  await sleep(page, 10);
  await page.keyboard.type("5");
  await page.getByLabel("High Pulls").fill("20");
  await sleep(page, 1200);
  await expect(score(page)).toHaveText("45 reps");
});

test("an interrupt breaks in, and the step carries on after it", async ({ page }) => {
  await start(page, "For time\n100 thrusters\nEvery minute, do 5 burpees");
  await expect(page.locator("#upcoming")).toContainText("5 burpees in 1:00");
  await expect(page.locator("#penalty")).toBeHidden();
  await sleep(page, 61);
  await expect(page.locator("#phase")).toContainText("Interrupt");
  await expect(lines(page)).toHaveText(["5 burpees", "100 thrusters"]);
  await tap(page, "#next");
  await expect(page.locator("#rounds")).toHaveText("Resumed");
  await tap(page, "#main", 27);
  await expect(score(page)).toHaveText("1:30");
});

test("a penalty is taken by its button, and a tiebreak is shown", async ({ page }) => {
  await start(page, "For time\n20 dips\n9 rows\nPenalty: 5 burpees\nTiebreak: time after the dips");
  await tap(page, "#penalty");
  await expect(current(page)).toHaveText("5 burpees");
  await expect(page.locator("#penalty")).toBeDisabled();
  await tap(page, "#next");
  await tap(page, "#next", 36);
  await tap(page, "#main");
  await expect(page.locator("#scores")).toContainText("Tiebreak 0:40");
});

for (const [name, device] of [
  ["by touch on a phone", PHONE],
  ["by keyboard on a wall", { viewport: { width: 1920, height: 1080 } }],
]) {
  test.describe(name, () => {
    test.use(device);

    test("a whole class day", async ({ page }) => {
      const main = async (label, seconds) => {
        await sleep(page, seconds);
        await expect(page.locator("#main-label")).toHaveText(label);
        await (device.hasTouch ? page.tap("#main") : page.keyboard.press("Space"));
      };
      await page.goto("/");
      await page.fill("#script", DAY);
      await (device.hasTouch ? page.tap("#start") : page.press("#start", "Enter"));
      await main("Start now", 1);
      await main("Done", 300);
      await expect(page.locator("#clock")).toHaveText("0:00");
      await page.getByLabel("Set 1").fill("100kg");
      await page.keyboard.press("Enter");
      for (let press = 1; press < 9; press++) await main("Next", 30);
      await main("Next", 30);
      for (let round = 0; round < 3; round++) await main("Round done", 200);
      await sleep(page, 600);
      await page.getByLabel("Reps in the last round").fill("14");
      await sleep(page, 2);
      await (device.hasTouch ? page.tap(".tick") : page.press(".tick input", "Space"));
      await expect(score(page)).toHaveText(["3+14", "6 of 6 intervals", "100kg", "5:00"]);
    });
  });
}
