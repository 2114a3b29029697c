// The ways in: a paste, a tile, a week, a fix and an assistant.
import { classic, current, DAY, expect, named, PHONE, sleep, tap, test } from "./page.js";

test.use({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await expect(page.locator("#editor")).toBeVisible();
});

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function paste(page, text) {
  await page.evaluate((it) => navigator.clipboard.writeText(it), text);
  await tap(page, "#paste");
}

test("the page opens on Paste and the tiles, and an empty box is no error", async ({ page }) => {
  const tiles = page.locator("#starters button");
  await expect(tiles).toHaveText(["Paste", "AMRAP", "For time", "EMOM", "Tabata", "Intervals"]);
  await expect(tiles.last()).toBeInViewport({ ratio: 1 });
  for (const text of ["5 dips", "", " \n"]) await page.fill("#script", text);
  await expect(page.locator(".error")).toHaveCount(0);
  await expect(page.locator("#start")).toBeHidden();
});

for (const [tile, pickers, clock, rounds] of [
  ["AMRAP", { Time: "7:00" }, "7:00", "Round 1"],
  ["For time", {}, "0:00", ""],
  ["For time", { Rounds: "3", "Time cap": "10:00" }, "0:00", "Round 1 of 3"],
  ["EMOM", { Every: "1:30", Rounds: "6" }, "1:30", "Interval 1 of 6"],
  ["Tabata", {}, "0:20", "Round 1 of 8"],
  ["Intervals", { Work: "3:00", Rest: "0:05", Rounds: "5" }, "3:00", "Round 1 of 5"],
]) {
  test(`the tile ${tile} runs ${rounds || "once"}, with or without movements`, async ({ page }) => {
    const open = async () => {
      await tap(page, `#starters >> text=${tile}`);
      for (const [name, label] of Object.entries(pickers))
        await page
          .locator("#quick label", { hasText: name })
          .locator("select")
          .selectOption({ label });
    };
    await open();
    await page.fill("#quick-steps", "burpees\n\n 10 dips ");
    await named(page, "Show the plan").click();
    await expect(page.locator("#sections")).toContainText(/burpees.*10 dips/);
    await open();
    await named(page, "Start the timer").click();
    await sleep(page, 10);
    await expect(page.locator("#clock")).toHaveText(clock);
    await expect(page.locator("#rounds")).toHaveText(rounds);
  });
}

test("after a paste, the plan, level, division and length are in sight before Start", async ({
  page,
}) => {
  await page.evaluate((it) => navigator.clipboard.writeText(it), DAY);
  await page.locator("#script").press("Control+v");
  for (const part of ["#levels", "#divisions", ".plan li >> nth=0", "#summary"])
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#summary")).toHaveText("Rx · Men · at least 26:00");
  await named(page, "Women").click();
  await named(page, "Scaled").click();
  await expect(page.locator("#summary")).toContainText("Scaled · Women");
});

test("a pasted link opens as a link", async ({ page }) => {
  await paste(page, "https://example.com/timer/#n=6&w=5+dips\n");
  await expect(page.locator("#script")).toHaveValue("5 dips");
  await page.evaluate(() => navigator.clipboard.writeText("https://example.com/#n=6&w=9+rows"));
  await page.locator("#script").press("Control+v");
  await expect(page.locator("#script")).toHaveValue("9 rows");
  for (const [link, notice] of [
    ["https://example.com/#n=60&w=5+dips", "cut short"],
    ["https://example.com/wod", "opens no web pages"],
  ]) {
    await paste(page, link);
    await expect(page.locator("#notice")).toContainText(notice);
    await expect(page.locator("#script")).toHaveValue("9 rows");
  }
});

test("a week shows its days, and the one that is picked runs", async ({ page }) => {
  await paste(page, "Monday\n5 rounds\n10 dips\n\nTuesday\nRest day\n\nWednesday\nAMRAP 9\n7 rows");
  await expect(page.locator("#days button")).toHaveText(["Monday", "Tuesday", "Wednesday"]);
  await expect(page.locator(".message")).toHaveCount(0);
  await named(page, "Tuesday").click();
  await expect(page.locator("#notice")).toContainText("rest day");
  await named(page, "Wednesday").click();
  await page.reload();
  await expect(page.locator("#summary")).toHaveText("Wednesday · 9:00");
  await tap(page, "#start");
  await sleep(page, 10);
  await expect(current(page)).toHaveText("7 rows");
});

test("a warning stands on its line, with its fixes as buttons", async ({ page }) => {
  await paste(
    page,
    "Wednesday\n3 rounds\n10 dips\n20 rows\n\nThursday\nFor time\n30 dips\nburpees\n400m run",
  );
  await named(page, "Thursday").click();
  await expect(page.locator("#summary")).toContainText("1 to check");
  const line = page.locator(".plan li", { has: page.locator(".message") });
  await expect(line).toContainText(/^burpeesCheck line 9/);
  await expect(line).not.toContainText(/script|loop|backtick/);
  await named(line, "It is only a remark").click();
  await expect(page.locator("#script")).toHaveValue(/30 dips\n\/\/ burpees\n400m run$/);
  await expect(page.locator(".message")).toHaveCount(0);
});

test("an assistant's answer is checked, and shown beside the post", async ({ page }) => {
  const post = "Thrice through, folks, 9 min cap: ten burpees <b>";
  await paste(page, post);
  await page.getByRole("button", { name: "Have an assistant read it" }).click();
  await page.click("#copy-prompt");
  await expect(page.locator("#copy-prompt")).toHaveText("Copied");
  expect(await clipboard(page)).toContain(`1| ${post}`);

  await page.fill("#answer", "As an assistant, I love burpees!");
  await expect(page.locator("#use-answer")).toBeDisabled();
  await page.fill("#answer", "```\n(3)\n  10 burpees\n  20 dips\n```");
  await expect(page.locator("#verdict")).toContainText(/does not have.*dips/);
  await expect(page.locator("#post mark")).toHaveText("9 min");
  await expect(page.locator("#use-answer")).toHaveText("Use it anyway");
  await named(page, "Copy a prompt to mend this").click();
  await expect.poll(() => clipboard(page)).toContain("Its faults");

  await page.fill("#answer", "Sure!\n```\n(3) cap 9:00\n  10 burpees\n```");
  await expect(page.locator("#post")).toHaveText(post);
  await expect(page.locator("#answer-plan")).toContainText("10 burpees");
  await named(page, "Use it").click();
  await expect(page.locator("#summary")).toHaveText("Up to 9:00");
  await page.click("#bring-back");
  await expect(page.locator("#script")).toHaveValue(post);
});

test("a max with no unit leaves the saved one as it is", async ({ page }) => {
  await paste(page, "Back squat 5x5 @ 75%");
  const max = page.getByLabel("Your back squat max");
  await max.fill("100 kg");
  await max.press("End");
  for (const _ of "100 kg") await page.keyboard.press("Backspace");
  await page.keyboard.type("315");
  await expect(page.locator("#maxes")).toContainText("Until then it is 100kg");
  await page.reload();
  await expect(max).toHaveValue("100 kg");
});

test("neither a plan nor a message has a programmer's word", async ({ page }) => {
  for (const text of [classic("kalsu"), "(3)", "AMRAP 10\n5 dips\n\nFrobnicate 7"]) {
    await paste(page, text);
    await expect(page.locator("#script")).toHaveValue(text);
    const shown = await page.locator("#planned, #diagnostics, #start-bar").allInnerTexts();
    expect(shown.join()).not.toMatch(/script|loop|interrupt|backtick/i);
  }
});
