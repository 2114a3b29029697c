import {
  classic,
  current,
  DAY,
  expect,
  log,
  PHONE,
  race,
  score,
  sleep,
  start,
  tap,
  test,
} from "./page.js";

test.use(PHONE);

async function cindy(page) {
  await start(page, classic("cindy"));
  for (let round = 0; round < 12; round++) await tap(page, "#main", 95);
  await sleep(page, 60);
}

test("an AMRAP asks for its rounds and reps beside the score, and a cleared field stops counting", async ({
  page,
}) => {
  await cindy(page);
  const [rounds, reps] = [page.getByLabel("Rounds"), page.getByLabel("Reps in the last round")];
  await expect(reps).toBeInViewport({ ratio: 1 });
  await expect(rounds).toHaveValue("12");
  await reps.pressSequentially("18");
  await expect(score(page)).toHaveText("12+18");
  await expect(page.locator(".chart li")).toHaveCount(13);
  await page.reload();
  await expect(reps).toHaveValue("18");
  await rounds.fill("13");
  await expect(score(page)).toHaveText("13+18");
  await reps.fill("");
  await expect(score(page)).toHaveText("13+0");
  await rounds.fill("");
  await expect(score(page)).toHaveText("12+0");
});

test("an EMOM asks whether it was all as written", async ({ page }) => {
  await start(page, "EMOM 10\n5 pull-ups\n10 push-ups");
  await sleep(page, 600);
  await tap(page, "text=All as written");
  await expect(score(page)).toHaveText("10 of 10 intervals");
  await page.click("text=All as written");
  await expect(score(page)).toHaveText("0 of 10 intervals");
});

test("a cut run asks for its metres, and a capped race for its reps", async ({ page }) => {
  await start(page, "5k run, 20 min cap");
  await sleep(page, 1200);
  await page.getByLabel("5km run").fill("4200");
  await expect(score(page)).toHaveText("capped, 4200m");
  await tap(page, "#leave-results");

  await start(page, "(21-15-9) cap 5:00 Thrusters 95lb, Pullups");
  await sleep(page, 300);
  await page.getByLabel("Reps in all").pressSequentially("800");
  await expect(page.locator("#scores")).toContainText("Not counted: this workout has only 90 reps");
  await expect(score(page)).toHaveText("capped, 0 reps");
  await page.keyboard.press("Backspace");
  await expect(score(page)).toHaveText("capped, 80 reps");
});

test("a score is typed with no timer", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", DAY);
  await page.getByRole("button", { name: "Type a score: Strength" }).click();
  await tap(page, "#to-logbook");
  await expect(page.locator("#no-entries")).toBeVisible();

  await tap(page, "#leave-logbook");
  await tap(page, "#type-score");
  await page.locator(".needed").getByLabel("Score").fill("225#");
  await page.getByLabel("Rounds").fill("5");
  await expect(score(page)).toHaveText(["225lb", "5+0", "–"]);
  await tap(page, "#save");
  await tap(page, "#to-logbook");
  await expect(page.locator(".mark")).toHaveText(["Strength: 225lb · Rx", "Metcon: 5+0 · Rx"]);
});

test("nothing takes back a round that the clock has ended", async ({ page }) => {
  await cindy(page);
  await page.getByLabel("Reps in the last round").fill("18");
  await page.keyboard.press("Enter");
  await sleep(page, 2);
  await page.keyboard.press("u");
  await expect(page.locator("#carry-on")).toBeHidden();
  await expect(score(page)).toHaveText("12+18");
});

test("a Done that came too soon is taken back, and so is that", async ({ page }) => {
  await race(page, classic("fran"), 200);
  await tap(page, "#carry-on");
  await expect(current(page)).toHaveText("21 Thrusters 95lb");
  await tap(page, "#main", 20);
  await expect(score(page)).toHaveText("3:42");
  await tap(page, "text=Count 3:20 instead");
  await expect(score(page)).toHaveText("3:20");
  await expect(page.locator("#other-results")).toContainText("3:42");
});

test("Not done yet is there only while it works", async ({ page }) => {
  await race(page, classic("fran"), 240);
  await sleep(page, 590);
  await expect(page.locator("#carry-on")).toBeVisible();
  await sleep(page, 20);
  await expect(score(page)).toHaveText("4:00");
  await expect(page.locator("#carry-on")).toBeHidden();
});

test("a day that the clock ended cannot go back to an earlier section", async ({ page }) => {
  await race(page, "Metcon\nFor time\n30 dips\n\nFinisher\nEMOM 6\n5 burpees", 300);
  await sleep(page, 86_400);
  await expect(page.locator("#results")).toBeVisible();
  await expect(page.locator("#carry-on")).toBeHidden();
});

test("a typed score does not outlast Not done yet", async ({ page }) => {
  await race(page, classic("fran"), 100);
  await tap(page, "summary");
  await page.getByLabel("Score").fill("1:35");
  await tap(page, "#carry-on");
  await tap(page, "#main", 200);
  await expect(score(page)).toHaveText("5:04");
  await expect(page.locator("#other-results")).toContainText("1:35");
});

test("on a phone on its side, the question is in sight and the way out is not", async ({
  page,
}) => {
  await page.setViewportSize({ width: 667, height: 300 });
  await cindy(page);
  await expect(page.getByLabel("Reps in the last round")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#leave-results")).not.toBeInViewport();
});

test("on a phone on its side, Not done yet is in sight", async ({ page }) => {
  await page.setViewportSize({ width: 740, height: 300 });
  await race(page, classic("fran"), 200);
  await expect(page.locator("#carry-on")).toBeInViewport({ ratio: 1 });
});

test("a typed score has a date, and changes only when it is saved", async ({ page }) => {
  await log(page, classic("fran"), "6:00", "2026-12-24");
  await tap(page, "#open-logbook");
  await tap(page, "text=Dec 24, 2026");
  await expect(page.locator("#date")).toHaveValue("2026-12-24");
  for (const text of ["5:00", "", "soon"]) {
    await page.getByLabel("Score").fill(text);
    await expect(page.locator("#save")).toBeEnabled({ enabled: text === "5:00" });
  }
  await page.getByLabel("Score").fill("5:00");
  await page.fill("#date", "2030-01-01");
  await expect(page.locator("#save")).toBeDisabled();
  await page.getByLabel("Score").fill("");

  page.once("dialog", (question) => question.dismiss());
  await tap(page, "#to-logbook");
  await expect(page.locator("#results")).toBeVisible();
  const asked = page.waitForEvent("dialog").then((question) => question.dismiss());
  await page.evaluate(() => history.back());
  await asked;
  await expect.poll(() => page.evaluate(() => history.state.place)).toBe("run");
  await expect(page.getByLabel("Score")).toHaveValue("");
  page.once("dialog", (question) => question.accept());
  await tap(page, "#to-logbook");
  await expect(page.locator(".mark")).toHaveText("6:00");
});

test("a Tabata asks for its total, and has its intervals under Correct it", async ({ page }) => {
  await start(page, classic("tabata"));
  await sleep(page, 1000);
  await expect(page.locator("#scores input")).toHaveCount(1);
  await page.getByLabel("Reps in all").fill("310");
  await expect(score(page)).toHaveText("310 reps");
  await tap(page, "summary");
  await expect(page.locator("details .reps-field")).toHaveCount(32);
});
