// What the browser keeps: the logbook, across tabs, releases and a lost network.
import { readFileSync } from "node:fs";
import {
  classic,
  current,
  DAY,
  expect,
  log,
  race,
  read,
  score,
  sleep,
  start,
  tap,
  tapMore,
  test,
} from "./page.js";

const marks = (page) => page.locator(".mark");
const stored = (page, key) => page.evaluate((it) => localStorage.getItem(`wodloop:${it}`), key);

async function arriveWith(page, run) {
  await page.goto("/icon.svg");
  await page.evaluate((it) => localStorage.setItem("wodloop:run", it), run);
  await page.goto("/");
}

test("every run is kept with its date, and with the best of the same workout", async ({ page }) => {
  await race(page, classic("fran"), 240);
  await tap(page, "#leave-results", 86_400);
  await race(page, "21-15-9 for time\nthrusters (95#)\npull-ups", 222);
  await expect(page.locator(".best")).toHaveText(
    "★ Personal best. Next best: 4:00, on Jan 15, 2027",
  );
  await tap(page, "#leave-results");
  await race(page, classic("fran"), 300);
  await expect(page.locator(".best")).toHaveText("Your best: 3:42, on Jan 16, 2027");
  await tap(page, "#leave-results");
  await page.fill("#script", classic("fran"));
  await tap(page, "#divisions >> text=Women");
  await race(page, classic("fran"), 100);
  await tap(page, "#to-logbook");
  await expect(marks(page)).toHaveText([
    "1:40",
    "5:00 (best 3:42)",
    "3:42 ★ Personal best",
    "4:00 (best 3:42)",
  ]);
  await tap(page, "text=Jan 15, 2027");
  await expect(score(page)).toHaveText("4:00");
});

test("an export is imported whole and only once, and a bad file changes nothing", async ({
  page,
}) => {
  await race(page, classic("fran"), 240);
  await tap(page, "#to-logbook");
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "#export")]);
  const text = readFileSync(await download.path(), "utf8");
  page.on("dialog", (dialog) => dialog.accept());
  await page.click("text=Delete");
  await page.click("#notice >> text=Undo");
  await page.click("text=Delete");
  await expect(marks(page)).toHaveCount(0);

  const files = [
    [text.slice(0, -9), "not JSON, or is cut short"],
    ["[1]", "not a wodloop logbook"],
    [text.replace('"finish_part"', '"resume"'), "Runs imported: 0. Damaged, and left out: 1."],
    [`\ufeff${text}\r\n`, "Runs imported: 1."],
    [text, "Runs imported: 0. Already in the logbook: 1."],
    [read("fixtures/logbook-v1.json"), "Runs imported: 1."],
  ];
  for (const [content, notice] of files) {
    await page.setInputFiles("#import-file", {
      name: "log.json",
      mimeType: "application/json",
      buffer: Buffer.from(content),
    });
    await expect(page.locator("#notice")).toContainText(notice);
  }
  await expect(marks(page)).toHaveText(["4:00", "1+7"]);
});

test("the runs that the first release stored open, and join the logbook", async ({ page }) => {
  const { running, finished } = JSON.parse(read("fixtures/released-storage.json"));
  await arriveWith(page, finished);
  await expect(score(page)).toHaveText("1+7");
  await arriveWith(page, running);
  await expect(current(page)).toHaveText("21 Pullups");
  await tap(page, "#main");
  await tap(page, "#to-logbook");
  await expect(marks(page)).toHaveCount(2);
  expect(await stored(page, "run")).toBeNull();
});

test("a class is scored by section, and a load with no unit is a bare number", async ({ page }) => {
  await arriveWith(page, read("../../tests/fixtures/v2/run.json"));
  await expect(page.locator("#title")).toHaveText("Monday");
  const card = (name) => page.locator("#scores article", { hasText: name });
  await card("Strength, part 3 · Scaled · not scored").getByText("Correct it").click();
  await expect(page.getByLabel("10 Curls 32.5").last()).toHaveAttribute("placeholder", "32.5");
  await expect(page.locator("#results")).not.toContainText("unstated");
  await card("Strength, part 2").getByLabel("5 Front Squat 65%").fill("225");
  await expect(card("Strength, part 2").locator(".score")).toHaveText(/^225(kg|lb)?$/);
});

test("a damaged save is explained and kept", async ({ page }) => {
  await arriveWith(page, '{"version":9}');
  await expect(page.locator("#notice")).toContainText("format version 9");
  expect(await stored(page, "damaged-run")).toBe('{"version":9}');
});

test("a second tab shares a run or has its own, and overwrites none", async ({ page, context }) => {
  const [idle, twin] = [await context.newPage(), await context.newPage()];
  await idle.goto("/");
  await start(page, classic("cindy"));
  await twin.goto("/");
  for (const [index, tab] of [page, twin, page].entries()) {
    await sleep(tab, 60);
    await tap(tab, "#main");
    await expect(tab.locator("#rounds")).toHaveText(`Round ${index + 2}`);
  }
  await race(idle, classic("grace"), 120);
  await tap(idle, "#to-logbook");
  await expect(marks(idle)).toHaveText(["2:00", "Still on"]);
  await expect(idle.getByText("Delete").filter({ visible: true })).toHaveCount(1);
  await sleep(page, 1200);
  await page.getByLabel("Reps in the last round").fill("9");
  await expect(marks(idle)).toHaveText(["2:00", "3+9"]);
  await sleep(page, 1);
  await expect(score(twin)).toHaveText("3+9");
});

test("a forgotten run is offered, and does not take the screen", async ({ page, context }) => {
  await start(page, classic("fran"));
  await sleep(page, 86_400);
  const next = await context.newPage();
  await next.goto("/");
  await expect(next.locator("#under-way")).toContainText("Fran is still on");
});

test("Back stays in a workout, and leaves it once it is over", async ({ page }) => {
  await start(page, classic("fran"));
  await page.reload();
  await expect(page.locator("#timer")).toBeVisible();
  for (let times = 0; times < 3; times++) {
    await page.evaluate(() => history.back());
    await expect(page.locator("#notice")).toContainText("still on");
    await expect.poll(() => page.evaluate(() => history.state.place)).toBe("run");
    await page.click("#dismiss");
  }
  await tap(page, "#main", 100);
  await page.goBack();
  await expect(page.locator("#editor")).toBeVisible();
  await page.goForward();
  await expect(score(page)).toHaveText("1:40");
});

test("a full storage is told of, and the workout goes on", async ({ page }) => {
  await start(page, classic("cindy"));
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  for (const round of [2, 3]) {
    await tap(page, "#main");
    await sleep(page, 1);
    await expect(page.locator("#rounds")).toHaveText(`Round ${round}`);
  }
  await sleep(page, 1200);
  await tap(page, "#to-logbook");
  await expect(marks(page)).toHaveText("2+0");
  await expect(page.locator("#notice")).toContainText("cannot save");
});

test("a second tab leaves the first its draft", async ({ page, context }) => {
  const other = await context.newPage();
  for (const [tab, text] of [
    [page, DAY],
    [other, "5 dips"],
  ]) {
    await tab.goto("/");
    await tab.fill("#script", text);
  }
  await page.reload();
  await expect(page.locator("#script")).toHaveValue(DAY);
});

test("a capped run with nothing counted is no best", async ({ page }) => {
  await start(page, "cap 5:00\n  100 Burpees");
  await sleep(page, 300);
  await tap(page, "#leave-results");
  await race(page, "cap 5:00\n  100 Burpees", 280);
  await expect(page.locator(".best")).toHaveText("");
});

test("no unanswered, implausible or modified score is a personal best", async ({ page }) => {
  const fran = classic("fran");
  await log(page, fran, "6:00");
  await race(page, fran, 14);
  await expect(page.locator("#scores")).toContainText("Your best: 6:00");
  await expect(page.locator(".remarks")).toContainText("Nobody is this fast");
  await tap(page, "#leave-results");
  await start(page, fran);
  await tapMore(page, "#drop-round");
  await tap(page, "#main", 238);
  await expect(page.locator(".remarks")).toContainText("were changed");
  await tap(page, "#leave-results");
  for (const _ of [1, 2]) {
    await start(page, classic("cindy"));
    await sleep(page, 1200);
    await tap(page, "#leave-results");
  }
  await tap(page, "#open-logbook");
  await expect(marks(page)).toHaveText([
    "0+0",
    "0+0",
    "4:00 (best 6:00)",
    "0:14 (best 6:00)",
    "6:00",
  ]);
});

test("a load with no unit vies with those that have one, by workout and by lift", async ({
  page,
}) => {
  for (const [index, load] of ["205", "225", "215 lb", "185 lb"].entries())
    await log(page, "Back squat 5x5", load, `2026-12-0${index + 1}`);
  await log(page, "Back squat 3x3", "245 lb");
  await tap(page, "#open-logbook");
  await expect(marks(page).filter({ hasText: "★" })).toHaveText(["225 ★ Personal best"]);
  await tap(page, "#views >> text=Lifts");
  await expect(page.locator(".history .mark")).toHaveText("★ 3 × 245lb ★ 5 × 225lb");
  await tap(page, ".history summary");
  await expect(page.locator(".trend circle")).toHaveCount(5);

  // Among both units, a bare number could be either.
  await tap(page, "#leave-logbook");
  await log(page, "Back squat 5x5", "90 kg");
  await tap(page, "#open-logbook");
  await expect(page.locator(".history .mark")).toHaveText("★ 3 × 245lb ★ 5 × 215lb");
  await tap(page, ".history summary");
  await tap(page, ".history button >> text=Dec 2, 2026");
  await expect(page.locator(".best")).toContainText("Add kg or lb");
});

test("a timer with no movements is never a personal best", async ({ page }) => {
  await page.goto("/");
  for (const seconds of [600, 240]) {
    await tap(page, "#starters >> text=For time");
    await page.click("#quick-go");
    await tap(page, "#main");
    await tap(page, "#main", seconds);
    await tap(page, "#leave-results");
  }
  await tap(page, "#open-logbook");
  await expect(marks(page)).toHaveText(["4:00", "10:00"]);
});

test("the logbook has real titles, levels and a DNF, a search, and each workout's history", async ({
  page,
}) => {
  const fran = "21-15-9 for time\nthrusters (95#)\npull-ups";
  await log(page, fran, "6:00 scaled", "2026-10-01");
  await log(page, fran, "DNF", "2026-11-01");
  await log(page, fran, "7:10", "2026-11-15");
  await log(page, fran, "6:30", "2026-12-01");
  await log(page, "For time\n50 burpees\n400m run", "5:00");
  await tap(page, "#open-logbook");
  await expect(page.locator("#entries b")).toHaveText(["Burpees, run", ...Array(4).fill("Fran")]);
  await page.fill("#search", "PULL ups");
  await expect(marks(page)).toHaveText([
    "6:30 ★ Personal best",
    "7:10 (best 6:30)",
    /^(DNF|unfinished).*\(best 6:30\)$/,
    "6:00 · Scaled",
  ]);
  await page.fill("#search", "nov");
  await expect(marks(page)).toHaveCount(2);
  await page.fill("#search", "fran");
  await tap(page, "#views >> text=Workouts");
  await expect(page.locator(".history .mark")).toHaveText(["★ 6:30", "★ 6:00 · Scaled"]);
  await tap(page, ".history summary");
  await expect(page.locator(".history button")).toHaveCount(3);
  await expect(page.locator(".trend circle")).toHaveCount(2);
  await page.fill("#search", "yoga");
  await expect(page.locator("#no-entries")).toHaveText("Nothing was found.");
});

test("an export has the maxes and settings, and an import tells of what differs", async ({
  page,
}) => {
  const exported = async () => {
    await tap(page, "#open-logbook");
    const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "#export")]);
    return readFileSync(await download.path());
  };
  const load = (buffer) =>
    page.setInputFiles("#import-file", { name: "log.json", mimeType: "application/json", buffer });
  await log(page, classic("fran"), "6:00");
  await page.fill("#script", DAY);
  await tap(page, "#divisions >> text=Women");
  await page.getByLabel("Your back squat max").fill("100 kg");
  const file = await exported();

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.locator("#logbook")).toBeVisible();
  await load(file);
  await expect(page.locator("#notice")).toContainText(
    "Runs imported: 1. Maxes and settings imported: 2.",
  );
  await tap(page, ".entry");
  await page.getByLabel("Score").fill("5:50");
  await tap(page, "#save");
  await tap(page, "#leave-results");
  await expect(page.locator("#summary")).toContainText("Women");
  await expect(page.getByLabel("Your back squat max")).toHaveValue("100 kg");
  await page.getByLabel("Your back squat max").fill("110 kg");
  await tap(page, "#open-logbook");
  await load(file);
  await expect(page.locator("#notice")).toContainText(
    /with another result.*: 1\..*that differ.*: 1\./,
  );
  await tap(page, ".entry");
  await expect(page.locator("#other-results")).toHaveText("Count 6:00 instead");
});

test.describe("installed", () => {
  test.use({ serviceWorkers: "allow" });

  test("it works offline", async ({ page, context }) => {
    await page.goto("/");
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe("activated");
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter((it) => it.errorId !== "in-incognito")).toEqual([]);
    await context.setOffline(true);
    const offline = await context.newPage();
    await offline.goto("/#n=6&w=5+dips");
    await race(offline, "5 dips", 30);
    await expect(score(offline)).toHaveText("0:30");
  });
});
