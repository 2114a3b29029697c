import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as wodloop from "wodloop";
import * as core from "wodloop/core";
import { compare, ParseError, Translation, translate } from "wodloop/translate";

const TEXT = "🔥 Thrice through, 9 min cap: ten burpees";
const SCRIPT = "(3) cap 9:00\n  10 burpees\n";

test("a line is found in its text and corrected by its path", () => {
  const text = "🔥 3 rounds\n21 thrusters 95 lb\n40 run";
  const parsed = wodloop.parse(text, { spans: true });
  const { path } = parsed.warnings[0];
  const { start, end } = wodloop.span(parsed, path);
  assert.deepEqual([text.slice(start, end), wodloop.span(parsed, [7])], ["40 run", null]);
  assert.deepEqual(wodloop.plan(parsed.program).sections[0].lines[2].path, path);
  assert.throws(() => wodloop.span(wodloop.parse(text), path), /spans: true/);

  for (const { format, insert, parse, remove, replace, statement, swap } of [wodloop, core]) {
    const mended = swap(replace(parsed.program, path, parse("400m run").program), [0, 0], "Row");
    const rested = insert(mended, [0, 2], { rest: { timer: { countdown: 60_000 } } });
    assert.equal(format(rested), "(3)\n  Row\n  400m run\n  1:00 Rest\n");
    assert.equal(format(statement(remove(rested, [0, 0]), [0, 0])), "400m run\n");
    assert.throws(() => remove(rested, [0, 3]), /statement 1.4: there is no such statement/);
    assert.throws(() => remove(rested, [-1]), /expected u32/);
  }
});

test("a bad program gets a fault for each bad statement, with its path", () => {
  const step = (movement) => ({ work: { movements: [movement] } });
  const loop = (rounds, ...body) => ({ loop: { repeat: { rounds }, body } });
  const statements = [
    loop(0, step({ name: "Dips" })),
    loop(3, step({ name: "Dips", reps: "ten" }), step({ reps: 5, note: "x" }), 7),
  ];
  assert.throws(
    () => wodloop.parseJson(JSON.stringify({ statements })),
    ({ diagnostics }) => {
      assert.deepEqual(
        diagnostics.map((it) => it.path),
        [[1, 0], [1, 1], [1, 2], [0]],
      );
      assert.match(
        diagnostics[0].message,
        /^statements\[1\].loop.body\[0\].work.movements\[0\].reps: invalid type/,
      );
      assert.match(diagnostics[1].message, /movements\[0\]: missing field `name`$/);
      return true;
    },
  );
  assert.throws(() => wodloop.plan({ statements }), /movements\[0\].reps: /);
  for (const [text, code] of [
    ["{", "bad-json"],
    ["null", "bad-program"],
    ["{}", "bad-program"],
  ])
    assert.throws(
      () => wodloop.parseJson(text),
      ({ diagnostics: [only] }) => only.code === code && only.path === null,
    );
  const { program } = wodloop.parse(SCRIPT);
  assert.deepEqual(wodloop.parseJson(`\uFEFF${JSON.stringify(program)}`).program, program);
});

test("the package ships the schema", () => {
  const file = createRequire(import.meta.url).resolve("wodloop/schema.json");
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")).required, ["statements"]);
});

test("a translation lists the faults of a reply until one passes", async () => {
  const replies = ["(3) 10 burpees", `Sure!\n\`\`\`\n${SCRIPT}\`\`\``];
  const prompts = [];
  assert.equal(await translate(TEXT, async (it) => replies[prompts.push(it) - 1]), SCRIPT);
  assert.deepEqual(
    prompts.map((it) => it.includes("lacks this amount")),
    [false, true],
  );

  const once = new Translation(TEXT, { tries: 1 });
  assert.throws(() => once.reply(replies[0]), {
    name: "TranslationError",
    draft: "(3)\n  10 burpees\n",
  });
  assert.throws(() => new Translation("a".repeat(70_000)), ParseError);
});

test("the warnings of a comparison are in UTF-16 units of their own texts", () => {
  const script = `// 🔥🔥\n${SCRIPT.replace("10", "12")}`;
  const { not_in_source, left_out } = compare(script, TEXT);
  const at = (text, [{ span }]) => text.slice(span.start, span.end);
  assert.deepEqual([at(script, not_in_source), at(TEXT, left_out)], ["12 burpees", "ten"]);
});
