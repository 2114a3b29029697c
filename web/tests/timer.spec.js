import {
  classic,
  current,
  DAY,
  end,
  expect,
  lines,
  named,
  PHONE,
  score,
  sleep,
  start,
  tap,
  tapMore,
  test,
} from "./page.js";

test("Fran ends with one press, or step by step", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", classic("fran"));
  await page.click("#start");
  await expect(page.locator("#clock")).toHaveText("10");
  await sleep(page, 10);
  await expect(page.locator("#main-label")).toHaveText("Finish workout");
  await tap(page, "#main", 222);
  await expect(score(page)).toHaveText("3:42");

  await tap(page, "#leave-results");
  await start(page, classic("fran"));
  for (const [round, reps] of [21, 15, 9].entries()) {
    await expect(page.locator("#rounds")).toHaveText(`Round ${round + 1} of 3`);
    await expect(current(page)).toHaveText(`${reps} Thrusters 95lb`);
    await tapMore(page, "#next", 44 - round * 10);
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
      const names = await page.locator("#timer button:visible").allInnerTexts();
      expect([new Set(names).size, names.length], name).toEqual([4, 4]);
      await end(page);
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
  await tap(page, "#main");
  await tap(page, "#main", 0.6);
  for (const seconds of [2, 0.3]) {
    await sleep(page, seconds);
    await page.keyboard.press("n");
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
  await tapMore(page, "#end");
  await page.click("#confirm");
  await tap(page, "#keep-going");
  await expect(page.locator("#confirming")).toBeHidden();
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
  for (const button of ["#pause", "#main", "#main", "#main"]) {
    await tap(page, button);
    expect(await places()).toEqual(first);
  }
  await expect(page.locator("#main-label")).toHaveText("Finish workout");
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
  await expect(page.locator("#phase")).toContainText("Now");
  await expect(lines(page)).toHaveText(["5 burpees", "100 thrusters"]);
  await tap(page, "#main");
  await expect(page.locator("#rounds")).toHaveText("Resumed");
  await tap(page, "#main", 27);
  await expect(score(page)).toHaveText("1:30");
});

test("a penalty is taken by its button, and a tiebreak is shown", async ({ page }) => {
  await start(page, "For time\n20 dips\n9 rows\nPenalty: 5 burpees\nTiebreak: time after the dips");
  await tap(page, "#penalty");
  await expect(current(page)).toHaveText("5 burpees");
  await expect(page.locator("#penalty")).toBeDisabled();
  await tap(page, "#main");
  await tapMore(page, "#next", 36);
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
      await main("Finish Warm-up", 300);
      await expect(page.locator("#clock")).toHaveText("0:00");
      await page.getByLabel("Set 1").fill("100kg");
      await page.keyboard.press("Enter");
      for (let press = 1; press < 9; press++) await main(press % 2 ? "Next" : "Skip rest", 30);
      await main("Finish Strength", 30);
      for (let round = 0; round < 3; round++) await main("Round done", 200);
      await sleep(page, 600);
      await page.getByLabel("Reps in the last round").fill("14");
      await sleep(page, 2);
      await (device.hasTouch ? page.tap(".tick") : page.press(".tick input", "Space"));
      await expect(score(page)).toHaveText(["3+14", "6 of 6 intervals", "100kg", "5:00"]);
    });
  });
}

test("in Kalsu the big button ends the burpees, even if it is tapped twice", async ({ page }) => {
  await start(page, classic("kalsu"));
  await expect(page.locator("#main-label")).toHaveText("Done, carry on");
  for (const seconds of [14, 0.6, 1.6]) await tap(page, "#main", seconds);
  await expect(current(page)).toContainText("100 ");
  await expect(page.locator("#main-label")).toHaveText("Finish workout");
});

test("two taps on Start now or on Resume finish nothing", async ({ page }) => {
  await start(page, classic("fran"));
  await tap(page, "#main", 0.6);
  await tap(page, "#pause", 60);
  await expect(named(page, /Resume/)).toHaveCount(1);
  await tap(page, "#main");
  await tap(page, "#main", 0.6);
  await expect(page.locator("#phase")).toContainText("Work");
});

const CLASS =
  "Warm-up\n10 squats\n\nStrength\nEMOM 2\n3 back squats\n\nMetcon\nAMRAP 5\n5 dips\n\nFinisher\n9 rows";

test("Undo names what it takes back, and keeps to its section", async ({ page }) => {
  await start(page, CLASS);
  await tap(page, "#main", 60);
  await expect(page.locator("#undo-label")).toHaveText("Not done yet");
  await page.getByLabel("Set 1").fill("100 kg");
  await page.keyboard.press("Enter");
  await sleep(page, 150);
  await expect(page.locator("#undo")).toBeDisabled();
  await tap(page, "#main");
  await expect(page.locator("#undo-label")).toHaveText("Undo: Round done");
  for (const _ of [1, 2]) {
    await sleep(page, 2);
    await page.keyboard.press("u");
  }
  await expect(page.locator("#rounds")).toHaveText("Metcon · Round 1");
  await end(page);
  await expect(page.locator("#scores")).toContainText("100kg");
});

test("Undo says so if it takes a load with it, and a double tap undoes one press", async ({
  page,
}) => {
  await start(page, "Back squat 5x5");
  for (const _ of [1, 2]) await tap(page, "#main");
  await page.getByLabel("Set 3").fill("225");
  await tap(page, "#undo");
  await tap(page, "#undo", 0.6);
  await expect(page.locator("#notice")).toContainText("Undo also took back the 225 of “Set 3");
  await expect(page.locator("#rounds")).toHaveText("Round 2 of 5");
});

test("Skip asks before it ends scored work, and only of that work", async ({ page }) => {
  await start(page, CLASS);
  await tapMore(page, "#skip");
  await expect(page.locator("#rounds")).toContainText("Strength");
  await tapMore(page, "#skip");
  await expect(page.locator("#confirming")).toContainText("Skip this part?");
  await sleep(page, 120);
  await expect(page.locator("#confirming")).toBeHidden();
  await tapMore(page, "#skip");
  await tap(page, "#confirm");
  await expect(page.locator("#rounds")).toHaveText("Finisher");
});

test("a load that is being typed at a bell is saved whole, also at the last one", async ({
  page,
}) => {
  await start(page, "EMOM 2\n3 back squats");
  for (const [set, before, after] of [
    ["Set 1", "22", "5"],
    ["Set 2", "24", "5"],
  ]) {
    await sleep(page, 58);
    await page.getByLabel(set).pressSequentially(before);
    await sleep(page, 2);
    await page.keyboard.type(`${after}\n`);
  }
  await sleep(page, 1);
  await expect(score(page)).toHaveText("245");
  await expect(page.getByLabel("Set 1")).toHaveValue("225");
});

test("a load that is refused stays with its message, until it is mended or left", async ({
  page,
}) => {
  await start(page, "EMOM 2\n3 back squats");
  await page.getByLabel("Set 1").fill("225 ibs");
  await sleep(page, 90);
  await expect(page.locator("#asks")).toContainText("Not counted");
  await page.getByLabel("Set 1").fill("225 lb");
  await page.getByLabel("Set 2").fill("heavy");
  await sleep(page, 60);
  await expect(page.locator("#asks")).toContainText("Not counted");
  await expect(page.locator("#main-label")).toHaveText("See the score");
  await tap(page, "#main");
  await expect(score(page)).toHaveText("225lb");
});

test("More adds time and a round and goes back, and the screen has the colour of the work", async ({
  page,
}) => {
  const colour = () => page.evaluate(() => getComputedStyle(document.body).background);
  await start(page, "(3)\n  0:40 burpees\n  0:20 Rest");
  const atWork = await colour();
  await tapMore(page, "#more-time", 45);
  await expect(page.locator("#clock")).toHaveText("0:30");
  expect(await colour()).not.toBe(atWork);
  await tapMore(page, "#add-round");
  await expect(page.locator("#rounds")).toHaveText("Round 1 of 4");
  await expect(page.locator("#undo-label")).toHaveText("Undo: One more round");
  await tapMore(page, "#back");
  await expect(page.locator("#clock")).toHaveText("0:20");
  await tap(page, "#more");
  const names = await page.locator("#main-label, #more-dialog button:visible").allInnerTexts();
  expect(new Set(names.map((it) => it.split("\n")[0])).size).toBe(names.length);
});
