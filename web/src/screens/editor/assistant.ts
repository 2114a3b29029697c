// Has an assistant read a post: its prompt goes out by the clipboard, and its answer comes back so.

import { parse, planText } from "wodloop/init";
import { copy } from "../../device/clipboard";
import { type Assistant, assistantFor, type Verdict } from "../../state/assistant";
import { optionsFor } from "../../state/athlete";
import { replaceScript } from "../../state/editing";
import { notify, state } from "../../state/store";
import { find, make, setText } from "../dom";

export function setUpAssistant(): void {
  for (const id of ["mend-with-help", "check-with-help"]) find(id).onclick = open;
}

async function open(): Promise<void> {
  const post = state.day.script;
  let assistant: Assistant;
  try {
    assistant = await assistantFor(post);
  } catch (error) {
    const isTooLong = (error as Error).name === "ParseError";
    notify(isTooLong ? "This text is too long for that." : "That needs a connection, just once.");
    return;
  }
  const answer = find<HTMLTextAreaElement>("answer");
  const update = (): void =>
    draw(post, assistant, answer.value.trim() === "" ? null : assistant.check(answer.value));
  [answer.value, answer.oninput] = ["", update];
  update();
  find<HTMLDialogElement>("assistant").showModal();
}

function draw(post: string, { prompt }: Assistant, verdict: Verdict | null): void {
  const [script, followUp] = [verdict?.script ?? null, verdict?.followUp ?? null];
  const passes = script !== null && followUp === null;
  setText(find("copy-prompt"), followUp ? "Copy a prompt to mend this" : "Copy the prompt");
  find("copy-prompt").onclick = async () => {
    if (await copy(followUp ?? prompt)) setText(find("copy-prompt"), "Copied");
  };
  setText(find("verdict"), verdict === null ? "" : inWords(verdict));
  find("verdict").className = passes ? "" : "caution";
  find("beside").hidden = script === null;
  find("post").replaceChildren(...marked(post, verdict?.leftOut ?? []));
  setText(find("answer-plan"), script === null ? "" : plansOf(script));
  setText(find("use-answer"), passes || script === null ? "Use it" : "Use it anyway");
  find<HTMLButtonElement>("use-answer").disabled = script === null;
  find("use-answer").onclick = () => script !== null && replaceScript(script);
}

function inWords({ script, added, leftOut, followUp }: Verdict): string {
  if (script === null)
    return followUp ? "This answer cannot be run as it is." : "The assistant found no workout.";
  const faults = [
    added.length > 0 && `The post does not have ${added.map((it) => `“${it}”`).join(", ")}.`,
    leftOut.length > 0 && "The answer leaves out what is marked in the post.",
  ].filter(Boolean);
  return faults.join(" ") || "Its amounts and movements match the post. Check the order yourself.";
}

/** `text` with a mark on each of the `spans`. */
function marked(text: string, spans: Verdict["leftOut"]): (Node | string)[] {
  let written = 0;
  const pieces = spans
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      if (start < written) return [];
      const before = text.slice(written, start);
      written = end;
      return [before, make("mark", "", text.slice(start, end))];
    });
  return [...pieces, text.slice(written)];
}

/** The plan of each day and level of `script`. */
function plansOf(script: string): string {
  const parsed = parse(script);
  const days = parsed.days.length > 1 ? parsed.days : [{ name: "", workout: parsed }];
  const plans = days.flatMap(({ name, workout }) => {
    const levels =
      workout === null || workout.levels.length > 0 ? (workout?.levels ?? []) : [workout];
    return [
      name,
      ...levels.map((it) => planText(it.program, optionsFor(it.program, state.athlete))),
    ];
  });
  return plans.filter(Boolean).join("\n");
}
