// The fields for the engine's questions. What stands in a field is what counts.

import type { Question, Score, ScoreKind } from "wodloop/init";
import { ScoreError } from "wodloop/init";
import { uptime } from "../device/clock";
import { answer } from "../state/timing";
import { quoted } from "../words";
import { list, make, type Row, setText } from "./dom";

/** A question, with the score that it bears on where that is shown. */
type Asked = { question: Question; score?: Score };

const EXAMPLES: Record<ScoreKind, string> = {
  time: "8:42, or capped 80",
  rounds: "12+7",
  intervals: "8, or as written",
  reps: "58",
  load: "225 lb",
  distance: "5000 m",
  hold: "1:45",
};

/** An athlete who has not typed for so long has finished with the field. */
const PAUSE_IN_TYPING_MS = 8000;

/** For each field, its question while the athlete has yet to finish with it. */
const unfinishedIn = new WeakMap<Element, () => Question | null>();

/** The questions in `parent` that are being typed in, or that show why their text was refused. */
export function unfinished(parent: HTMLElement): Question[] {
  return [...parent.children].flatMap((it) => unfinishedIn.get(it)?.() ?? []);
}

/** What tells one question from another, whatever its answer. */
export function identityOf({ kind, part, step, movement, text }: Question): string {
  return JSON.stringify([kind, part, step, movement, text]);
}

export function drawFields(parent: HTMLElement, questions: Question[], score?: Score): void {
  const keyOf = ({ question }: Asked): string => identityOf(question);
  const build = (asked: Asked): Row<Asked> => {
    if (asked.question.kind === "as_written") return checkbox(asked.question);
    return asked.question.kind === "rounds_and_reps"
      ? roundsAndReps(asked.question)
      : single(asked);
  };
  list(
    parent,
    questions.map((question) => ({ question, score })),
    keyOf,
    build,
  );
}

function single({ question, score }: Asked): Row<Asked> {
  const { kind, text, unit } = question;
  const input = textInput(
    kind === "score" ? "text" : kind === "load" || kind === "distance" ? "decimal" : "numeric",
  );
  const noun = unit ?? (kind === "load" ? "load" : "");
  const label = make(
    "label",
    `field ${kind}-field`,
    make("span", "asked", text),
    input,
    make("span", "unit", noun),
  );
  return answering(
    question,
    label,
    [input],
    () => input.value,
    ({ question }) => {
      input.value = question.answer ?? "";
      input.placeholder =
        kind === "score" && score ? `Such as ${EXAMPLES[score.kind]}` : (question.assumed ?? "");
    },
  );
}

function roundsAndReps(question: Question): Row<Asked> {
  const [rounds, reps] = [textInput("numeric"), textInput("numeric")];
  const labelled = (text: string, input: HTMLInputElement): HTMLElement =>
    make("label", "", make("span", "asked", text), Object.assign(input, { placeholder: "0" }));
  const both = make(
    "div",
    "pair",
    labelled("Rounds", rounds),
    make("b", "", "+"),
    labelled("Reps in the last round", reps),
  );
  const text = (): string => {
    const counts = [rounds, reps].map(({ value }) => value.trim());
    return counts.some(Boolean) ? counts.map((it) => it || "0").join("+") : "";
  };
  return answering(question, both, [rounds, reps], text, ({ score }) => {
    rounds.value = String(score?.rounds || "");
    reps.value = String(score?.extra_reps || "");
  });
}

function checkbox(question: Question): Row<Asked> {
  const input = Object.assign(make("input", ""), { type: "checkbox" });
  input.onchange = () => answer(question, input.checked ? "yes" : "");
  const update = ({ question }: Asked): void => {
    input.checked = question.answer !== null;
  };
  return { element: make("label", "tick", input, question.text), update };
}

function textInput(inputMode: string): HTMLInputElement {
  const settings = { inputMode, autocomplete: "off", enterKeyHint: "done", spellcheck: false };
  return Object.assign(make("input", ""), settings);
}

/** Answers with `text` as it is typed. `fill` shows the answer, while nobody is typing. */
function answering(
  question: Question,
  field: HTMLElement,
  inputs: HTMLInputElement[],
  text: () => string,
  fill: (asked: Asked) => void,
): Row<Asked> {
  const complaint = make("small", "complaint");
  const element = make("div", "question", field, complaint);
  let latest: Asked = { question };
  /** What counts while the text is refused, and not some part of that text. */
  let before = "";
  let touchedAt = 0;
  const isBeingTyped = (): boolean =>
    element.contains(document.activeElement) && uptime() - touchedAt < PAUSE_IN_TYPING_MS;
  unfinishedIn.set(element, () =>
    isBeingTyped() || complaint.textContent ? latest.question : null,
  );
  const show = (): void => {
    if (complaint.textContent === "") fill(latest);
  };
  element.addEventListener("focusin", ({ target }) => {
    [before, touchedAt] = [latest.question.answer ?? "", uptime()];
    (target as HTMLInputElement).select();
  });
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (!element.contains(relatedTarget as Node | null)) show();
  });
  element.onkeydown = ({ key, target }) => {
    if (key === "Enter" || key === "Escape") (target as HTMLInputElement).blur();
  };
  element.oninput = () => {
    touchedAt = uptime();
    const refusal = refusalOf(question, text());
    if (refusal !== null) refusalOf(question, before);
    setText(
      complaint,
      refusal === null ? "" : quoted(`Not counted: ${refusal.message}; ${refusal.help}.`),
    );
    for (const input of inputs) input.ariaInvalid = String(refusal !== null);
  };
  const update = (asked: Asked): void => {
    latest = asked;
    if (!element.contains(document.activeElement)) show();
  };
  return { element, update };
}

function refusalOf(question: Question, text: string): ScoreError | null {
  try {
    answer(question, text);
    return null;
  } catch (error) {
    // Blank text is refused only if its step was undone, and then there is nothing to take back.
    if (error instanceof ScoreError) return text.trim() === "" ? null : error;
    throw error;
  }
}
