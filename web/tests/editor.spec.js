import {
  classic,
  copiedLink,
  current,
  DAY,
  end,
  expect,
  lines,
  named,
  PHONE,
  race,
  score,
  sleep,
  start,
  tap,
  test,
} from "./page.js";

test.beforeEach(({ page }) => page.goto("/"));

test("a day shows its sections with this athlete's loads, and one runs alone at any level", async ({
  page,
}) => {
  await page.fill("#script", DAY);
  await expect(page.locator("#sections h3")).toContainText([
    "Warm-up",
    "Strength",
    "Metcon",
    "Finisher",
  ]);
  await page.getByLabel("Your back squat max").fill("315");
  await expect(page.locator("#maxes")).toContainText("kg or lb");
  await page.selectOption("#unit", "lb");
  await expect(page.locator("#sections")).toContainText("5 Back squat at 235lb");
  await named(page, "Women").click();
  await page.click("#levels >> text=Scaled");
  await page.getByRole("button", { name: "Run: Metcon" }).click();
  await tap(page, "#main");
  await expect(lines(page)).toHaveText(["10 thrusters 45lb", "10 ring rows", "200m run"]);
  await sleep(page, 720);
  await expect(page.locator("#title")).toHaveText("Tuesday 12/30 · Metcon");
  await expect(page.locator("#scores h2")).toHaveText("Metcon · Scaled");
  await tap(page, "#leave-results");
  await expect(page.locator("#script")).toHaveValue(DAY);
});

test("division, level, maxes and choices outlast an edit and a reload", async ({ page }) => {
  await page.fill("#script", DAY);
  await named(page, "Women").click();
  await page.getByLabel("Your back squat max").fill("100 kg");
  await page.getByLabel("Your choice").selectOption("10 ring rows");
  await page.fill("#script", DAY.replace("10 pull-ups or 10", "12 pull-ups or 12"));
  await page.reload();
  for (const text of ["5 Back squat at 75kg", "10 thrusters at 65lb", "12 ring rows"])
    await expect(page.locator("#sections")).toContainText(text);
  await page.click("#levels >> text=Scaled");
  await page.reload();
  await expect(page.locator("#levels [aria-pressed=true]")).toHaveText("Scaled");
});

test("a link shows its workout, whatever run the browser holds", async ({ page, context }) => {
  await page.fill("#script", classic("cindy"));
  const link = await copiedLink(page);
  await race(page, classic("fran"), 222);
  await page.goto(link);
  await expect(page.locator("#script")).toHaveValue(classic("cindy"));
  await expect(page.locator("#editor")).toBeVisible();

  await start(page, classic("grace"));
  await page.close();
  const later = await context.newPage();
  await later.goto(link);
  await expect(later.locator("#sections")).toContainText("5 Pullups");
  await tap(later, "text=Grace is still on");
  await expect(current(later)).toHaveText("30 Clean & Jerks 135lb");
});

test("a draft comes back after a link or a classic, and undo never mixes the two", async ({
  page,
}) => {
  const draft = "For time\n50 burpees";
  await page.fill("#script", "");
  await page.locator("#script").pressSequentially(draft);
  await page.selectOption("#examples", "Fran");
  await page.selectOption("#examples", "Cindy");
  await page.locator("#script").press("Control+z");
  await expect(page.locator("#script")).toHaveValue(draft);

  await page.goto("/#n=6&w=5+dips");
  await page.locator("#script").press("End");
  await page.keyboard.type("!");
  for (let times = 0; times < 5; times++) await page.keyboard.press("Control+z");
  await expect(page.locator("#script")).toHaveValue("5 dips");
  await page.reload();
  await page.selectOption("#examples", "For time · 50 burpees");
  await expect(page.locator("#script")).toHaveValue(draft);
  await page.click("#bring-back");
  await expect(page.locator("#script")).toHaveValue("5 dips");
});

test("a link that is cut short anywhere does not open", async ({ page }) => {
  await page.fill("#script", "5 dips\n9 rows é.");
  const link = await copiedLink(page);
  await page.fill("#script", "my draft");
  for (let length = link.indexOf("#n=") + 3; length < link.length; length++) {
    await page.goto(link.slice(0, length));
    await expect(page.locator("#notice"), link.slice(0, length)).toContainText("cut short");
    await expect(page.locator("#script")).toHaveValue("my draft");
  }
  await page.goto("/#w=5+dips");
  await expect(page.locator("#script")).toHaveValue("5 dips");
  await expect(page.locator("#notice")).toContainText("older kind of link");
});

test("markup in a name stays text, on every screen", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)><b>Dips</b>";
  const script = `# ${name}\n5 \`${name}\` // ${name}\nevery ${name}`;
  await page.fill("#script", script);
  const link = await copiedLink(page);
  await page.fill("#script", "");
  await page.goto(link);
  await expect(page.locator("#script")).toHaveValue(script);
  await start(page, script);
  await expect(current(page)).toHaveText(`5 ${name}`);
  await end(page);
  await expect(page.locator("#title")).toHaveText(name);
  await expect(score(page)).toHaveText("unfinished, 0 reps");
  await tap(page, "#to-logbook");
  await expect(page.locator("#entries b")).toHaveText(name);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a page whose engine cannot load says so", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.locator("#loading")).toContainText("could not be loaded");
  await page.unroute("**/*.wasm");
  await page.click("#retry");
  await expect(page.locator("#editor")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);
  const isUncovered = (line) =>
    line.evaluate((it) => {
      const { left, top, height } = it.getBoundingClientRect();
      return document.elementFromPoint(left + 5, top + height / 2)?.id === "script";
    });

  test("nothing covers the caret", async ({ page }) => {
    await page.fill("#script", "For time");
    for (let reps = 1; reps <= 30; reps++) {
      await page.keyboard.type(`\n${reps} dips`);
      expect(await isUncovered(page.locator("#colours div").last()), `${reps}`).toBe(true);
    }
  });

  test("what keeps it from starting stands beside Start, quotes its line and leads to it", async ({
    page,
  }) => {
    const steps = "5 dips\n".repeat(40);
    await page.fill("#script", `For time\nStop if you drop the bar\n${steps}AMRAP\n${steps}`);
    await expect(page.locator("#start")).toBeDisabled();
    await expect(page.locator("#diagnostics q")).toHaveText(["AMRAP", "Stop if you drop the bar"]);
    await expect(page.locator("#first-message")).toContainText("line 43: an AMRAP needs a time");
    await expect(page.locator("#first-message")).toBeInViewport({ ratio: 1 });
    for (const [message, line] of [
      ["#first-message .error", ".error"],
      ["#diagnostics .warning", ".warning"],
    ]) {
      await page.tap(message);
      expect(await isUncovered(page.locator(`#colours ${line}`))).toBe(true);
    }
  });
});
