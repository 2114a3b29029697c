import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const FRAN = "21-15-9 reps for time of:\nThrusters (95/65 lb)\nPull-ups";

test.beforeEach(async ({ page, baseURL }) => {
  page.on("pageerror", (error) => expect(error).toBeUndefined());
  page.on("request", (request) => expect(request.url()).toContain(baseURL));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1_800_000_000_000);
});

async function start(page, script) {
  await page.goto("/");
  await page.fill("#script", script);
  await page.click("#start");
  await page.keyboard.press("Space");
}

/** Lets time pass with no timer firing, as in a tab that sleeps, and then draws one frame. */
async function sleep(page, seconds) {
  await page.clock.fastForward(seconds * 1000);
}

test("Fran, from the whiteboard to the score", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", FRAN);
  await expect(page.locator("#understood")).toContainText("(21-15-9) for time");
  await page.selectOption("#division", "women");
  await page.click("#start");
  await expect(page.locator("#clock")).toHaveText("10");
  await sleep(page, 10);

  for (const [round, reps] of [21, 15, 9].entries()) {
    await expect(page.locator("#rounds")).toHaveText(`Round ${round + 1} of 3`);
    await expect(page.locator("#movements")).toHaveText(`${reps} Thrusters 65lb`);
    await expect(page.locator("#upcoming")).toHaveText(`Next: ${reps} Pull-ups`);
    await sleep(page, 44 - round * 10);
    await page.click("#next");
    await sleep(page, 40);
    await page.keyboard.press("Space");
  }
  await expect(page.locator(".score")).toHaveText("3:42");
  await expect(page.locator(".chart b")).toHaveText(["1:24", "1:14", "1:04"]);
  await page.keyboard.press("u");
  await expect(page.locator("#movements")).toHaveText("9 Pull-ups");
});

test("an EMOM that is slept through wakes in the right interval", async ({ page }) => {
  await start(page, "EMOM 10\n5 burpees");
  await page.click("#next");
  await expect(page.locator("#phase")).toContainText("Wait");
  await sleep(page, 310);
  await expect(page.locator("#rounds")).toHaveText("Interval 6 of 10");
  await expect(page.locator("#clock")).toHaveText("0:50");
  await sleep(page, 3600);
  await expect(page.locator(".score")).toHaveText("1 of 10 intervals");
});

test("a reload in mid-AMRAP loses nothing, nor does one after it", async ({ page }) => {
  await start(page, "AMRAP 5\n5 pull-ups\n10 push-ups");
  await sleep(page, 40);
  await page.keyboard.press("f");
  await page.click("#next");
  await sleep(page, 20);
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("4:00");
  await expect(page.locator("#movements")).toHaveText("10 push-ups");

  await page.keyboard.press("p");
  await sleep(page, 600);
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("4:00");
  await page.click("#pause");
  await sleep(page, 300);
  await page.fill("#asked input", "7");
  await expect(page.locator(".score")).toHaveText("1+12");
  await page.reload();
  await expect(page.locator(".score")).toHaveText("1+12");
});

test("a class is scored by section, and a load with no unit is a bare number", async ({ page }) => {
  const saved = readFileSync(new URL("../../tests/fixtures/v2/run.json", import.meta.url), "utf8");
  await page.addInitScript((run) => localStorage.setItem("wodloop:run", run), saved);
  await page.goto("/");
  await expect(page.locator("#title")).toHaveText("Monday · Scaled");
  await expect(page.locator("#scores h2")).toHaveText([
    "Warm-up (not scored)",
    "Strength, part 2",
    "Strength, part 3 (not scored)",
    "Metcon",
    "Part 5",
  ]);
  await page.click("summary");
  await page.locator(".report", { hasText: "10 Curls 32.5" }).getByLabel("load").fill("40");
  await expect(page.locator("#results")).not.toContainText("unstated");
  const { inputs } = JSON.parse(await page.evaluate(() => localStorage.getItem("wodloop:run")));
  expect(inputs.at(-1).input.report.load).toEqual({ amount: 40, unit: "unstated" });
  await page.locator(".report", { hasText: "5 Front Squat 65%" }).getByLabel("load").fill("225");
  await expect(page.locator("#scores")).toContainText("225");
  await expect(page.locator("#scores")).not.toContainText("225%");
});

const HOUR = 3_600_000;

/** Moves the system clock alone, as setting it does, and as sleep seems to on most systems. */
async function jump(page, milliseconds) {
  await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + milliseconds);
}

test("setting the system clock changes no time, after a reload too", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", "AMRAP 20\n5 pull-ups");
  await page.click("#start");
  const changes = [
    [-HOUR, "19:10"],
    [24 * HOUR, "18:10"],
    [-HOUR, "17:10"],
  ];
  for (const [change, clock] of changes) {
    await jump(page, change);
    await sleep(page, 60);
    await expect(page.locator("#clock")).toHaveText(clock);
    await page.reload();
    await expect(page.locator("#clock")).toHaveText(clock);
  }
});

test("sleep that stops the page's own clock still counts", async ({ page }) => {
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await start(page, "AMRAP 20\n5 pull-ups");
  await page.evaluate(hide, true);
  await jump(page, 300_000);
  await page.evaluate(hide, false);
  await expect(page.locator("#clock")).toHaveText("15:00");

  // A frame may come before the news that the page was hidden.
  await jump(page, 60_000);
  await sleep(page, 1);
  await page.evaluate(hide, false);
  await expect(page.locator("#clock")).toHaveText("13:59");

  await page.evaluate(hide, true);
  for (const change of [-HOUR, HOUR]) {
    await jump(page, change);
    await sleep(page, 1);
  }
  await page.evaluate(hide, false);
  await expect(page.locator("#clock")).toHaveText("13:57");

  await jump(page, 120_000);
  for (const seconds of [1, 3]) await sleep(page, seconds);
  await expect(page.locator("#notice")).toContainText("jumped ahead by 2:00");
  await expect(page.locator("#clock")).toHaveText("13:53");
});

test("after a week's sleep the page takes only what it shows", async ({ page }) => {
  await start(page, "(400000) :01 EMOM 5 dips");
  const session = await page.context().newCDPSession(page);
  await sleep(page, 604_800);
  await expect(page.locator(".score")).toHaveText("0 of 400000 intervals");
  await expect(page.locator(".chart li")).toHaveCount(200);
  expect((await session.send("Runtime.getHeapUsage")).totalSize).toBeLessThan(40e6);
});

test("markup in a name stays text, from a link too", async ({ page, context }) => {
  const name = "<img src=x onerror=alert(1)><b>Dips</b>";
  const script = `# ${name}\n5 \`${name}\` // ${name}\nevery ${name}`;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/#${new URLSearchParams({ w: script })}`);
  await expect(page.locator("#script")).toHaveValue(script);
  await page.click("#share");
  await expect(page.locator("#notice")).toHaveText("Link copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(new URLSearchParams(new URL(link).hash.slice(1)).get("w")).toBe(script);

  await page.click("#start");
  await page.click("#next");
  await expect(page.locator("#movements")).toHaveText(`5 ${name}`);
  await page.click("#end");
  await expect(page.locator("#title")).toHaveText(name);
  await expect(page.locator("img")).toHaveCount(0);
});

test("warnings and errors stand at their lines", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", "For time\n50 burpees 🔥\nStop if you drop the bar");
  await expect(page.locator("#colours .warning")).toHaveText("Stop if you drop the bar");
  await expect(page.locator("#diagnostics")).toContainText("Warning, line 3");
  await page.fill("#script", "AMRAP\n5 dips");
  await expect(page.locator("#diagnostics")).toContainText("an AMRAP needs a time");
  await expect(page.locator("#start")).toBeDisabled();
});

test("beeps are scheduled ahead, and the screen is kept awake", async ({ page }) => {
  await page.addInitScript(() => {
    window.tones = new Map();
    const { start, stop } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.tones.set(this, Math.round(when - this.context.currentTime));
      start.call(this, when);
    };
    OscillatorNode.prototype.stop = function (when) {
      if (when === undefined) window.tones.delete(this);
      stop.call(this, when);
    };
    navigator.wakeLock.request = async (type) => {
      window.wakeLockType = type;
    };
  });
  await start(page, "10:00 Row");
  const tones = () => page.evaluate(() => [...window.tones.values()].filter((it) => it > 60));
  await expect.poll(tones).toEqual([597, 598, 599, 600]);
  expect(await page.evaluate(() => window.wakeLockType)).toBe("screen");
  await page.click("#pause");
  await expect.poll(tones).toEqual([]);
});

test("a damaged save is explained and kept", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("wodloop:run", '{"version":9}'));
  await page.goto("/");
  await expect(page.locator("#notice")).toContainText("format version 9");
  expect(await page.evaluate(() => localStorage.getItem("wodloop:damaged-run"))).toBe(
    '{"version":9}',
  );
});

test("an interrupt breaks in, and the step carries on after it", async ({ page }) => {
  await start(page, "For time\n100 thrusters\nEvery minute, do 5 burpees");
  await expect(page.locator("#upcoming")).toContainText("5 burpees in 1:00");
  await expect(page.locator("#penalty")).toBeHidden();
  await sleep(page, 61);
  await expect(page.locator("#phase")).toContainText("Interrupt");
  await expect(page.locator("#movements")).toHaveText("5 burpees");
  await page.click("#next");
  await expect(page.locator("#rounds")).toHaveText("Resumed");
  await sleep(page, 29);
  await page.click("#finish");
  await expect(page.locator(".score")).toHaveText("1:30");
});

test("a penalty is taken by its button, and a tiebreak is shown", async ({ page }) => {
  await start(page, "For time\n20 dips\n9 rows\nPenalty: 5 burpees\nTiebreak: time after the dips");
  await page.click("#penalty");
  await expect(page.locator("#movements")).toHaveText("5 burpees");
  await expect(page.locator("#penalty")).toBeDisabled();
  await page.click("#next");
  await sleep(page, 40);
  await page.click("#next");
  await page.keyboard.press("k");
  await expect(page.locator("#scores")).toContainText("Tiebreak 0:40");
});
