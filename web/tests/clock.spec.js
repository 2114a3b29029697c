// The clock, the beeps and the screen, through sleep and reloads.
import { current, expect, jump, score, sleep, start, tap, tapMore, test } from "./page.js";

const HOUR = 3_600_000;

test("a reload in mid-AMRAP loses nothing", async ({ page }) => {
  await start(page, "AMRAP 5\n5 pull-ups\n10 push-ups");
  await tap(page, "#main", 40);
  await tapMore(page, "#next", 20);
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("4:00");
  await expect(current(page)).toHaveText("10 push-ups");
  await page.keyboard.press("p");
  await sleep(page, 600);
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("4:00");
});

test("a reload in the lead-in keeps the start, and Cancel does not", async ({ page }) => {
  await page.goto("/");
  await page.fill("#script", "AMRAP 5\n5 pull-ups");
  await tap(page, "#start");
  await sleep(page, 4);
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("6");
  await tap(page, "#cancel");
  await page.reload();
  await tap(page, "#start");
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("10");
  await sleep(page, 70);
  await expect(page.locator("#clock")).toHaveText("4:00");
});

test("cues are spoken by a voice of the device, until that is turned off", async ({ page }) => {
  await page.addInitScript(() => {
    window.said = [];
    window.SpeechSynthesisUtterance = function (text) {
      this.text = text;
    };
    speechSynthesis.getVoices = () => [
      { name: "remote", lang: "en-US", localService: false, default: true },
      { name: "own", lang: "en-GB", localService: true },
    ];
    speechSynthesis.speak = ({ text, voice }) => window.said.push(`${voice.name}: ${text}`);
  });
  const said = () => page.evaluate(() => window.said);
  await start(page, "(3)\n  0:20 burpees\n  0:10 Rest");
  await sleep(page, 20);
  expect(await said()).toEqual([
    "own: Go. 0:20 burpees",
    expect.stringMatching(/^own: Rest.*burpees/),
  ]);
  await tapMore(page, "#voice");
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("0:08");
  await sleep(page, 8);
  expect(await said()).toEqual([]);
});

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
  await expect(page.locator("#notice")).toContainText("2:00 was not counted");
  await expect(page.locator("#clock")).toHaveText("13:53");
  await page.click("text=Count it");
  await expect(page.locator("#clock")).toHaveText("11:53");
  await page.reload();
  await expect(page.locator("#clock")).toHaveText("11:53");
});

test("after a week's sleep the page takes only what it shows", async ({ page }) => {
  await start(page, "(400000) :01 EMOM 5 dips");
  const session = await page.context().newCDPSession(page);
  await sleep(page, 604_800);
  await expect(score(page)).toHaveText("0 of 400000 intervals");
  await expect(page.locator(".chart li")).toHaveCount(200);
  expect((await session.send("Runtime.getHeapUsage")).totalSize).toBeLessThan(40e6);
});

test.describe("sound", () => {
  /** For each tone that is to come, its pitch and the seconds until it on the audio clock. */
  const tones = (page) => page.evaluate(() => [...window.tones.values()]);
  const FINISH = 1320;

  // The audio clock stands still too, so it lags as far as a test lets time pass.
  test.beforeEach(({ page }) =>
    page.addInitScript(() => {
      window.tones = new Map();
      Object.defineProperty(BaseAudioContext.prototype, "currentTime", { value: 100 });
      OscillatorNode.prototype.start = function (when) {
        window.tones.set(this, [this.frequency.value, Math.round(when - 100)]);
      };
      OscillatorNode.prototype.stop = function (when) {
        if (when === undefined) window.tones.delete(this);
      };
    }),
  );

  async function startWithSound(page, script) {
    await start(page, script);
    await expect(async () => {
      await sleep(page, 0.1);
      expect((await tones(page)).at(-1)?.[0]).toBe(FINISH);
    }).toPass();
    await page.evaluate(() => {
      for (const [tone, [, seconds]] of window.tones) if (seconds <= 0) window.tones.delete(tone);
    });
  }

  test("beeps are scheduled ahead, and again after a jump of the clock", async ({ page }) => {
    await startWithSound(page, "10:00 Row");
    const last = async () => (await tones(page)).at(-1)?.[1];
    const before = await last();
    expect(await tones(page)).toHaveLength(4);
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await jump(page, 120_000);
    await sleep(page, 1);
    expect(await last()).toBe(before - 121);
    await page.click("#pause");
    expect(await tones(page)).toEqual([]);
  });

  test("the last beep sounds though the audio clock lags", async ({ page }) => {
    await startWithSound(page, "1:00 Row");
    await sleep(page, (await tones(page)).at(-1)[1] + 0.6);
    await expect(page.locator("#results")).toBeVisible();
    await sleep(page, 1);
    expect(await tones(page)).toEqual([[FINISH, 0]]);
  });

  test("a reloaded page says that it is silent, until a tap", async ({ page }) => {
    await startWithSound(page, "10:00 Row");
    await expect(page.locator("#silent")).toBeHidden();
    await page.reload();
    await page.click("text=Sound is off");
    await expect(async () => {
      await sleep(page, 0.1);
      expect(await tones(page)).toHaveLength(4);
    }).toPass();
    await expect(page.locator("#silent")).toBeHidden();
  });
});

test("a wake lock that the system takes is asked for again, and is let go at the end", async ({
  page,
}) => {
  await page.addInitScript(() => {
    window.locks = [];
    navigator.wakeLock.request = async () => {
      const lock = {
        released: false,
        release: async () => Object.assign(lock, { released: true }),
      };
      window.locks.push(lock);
      return lock;
    };
  });
  const released = () => page.evaluate(() => window.locks.map((it) => it.released));
  await start(page, "10:00 Row");
  await page.evaluate(() => window.locks[0].release());
  await sleep(page, 3);
  expect(await released()).toEqual([true, false]);
  await sleep(page, 600);
  expect(await released()).toEqual([true, true]);
});
