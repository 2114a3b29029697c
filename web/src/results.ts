import type { Effort, Report, Runtime, Score, Step } from "wodloop";
import { find, make, minutes, setText, showPage } from "./dom";

const MOST_STEPS = 400;
const MOST_SPLITS = 200;

type Send = (report: Report) => void;

/** Draws a run that is over, with fields for what the engine cannot know. */
export function drawResults(runtime: Runtime, send: Send): void {
  const { status, elapsed_ms, can_undo } = runtime.view();
  const { title, level } = runtime.program();
  const work = runtime.steps(-MOST_STEPS).filter((step) => !step.rest && !step.interrupt);
  const rows = (steps: Step[]): HTMLElement[] => steps.flatMap((it) => fields(it, send));
  const asked = rows(work.filter(needsReport));

  showPage("results");
  setText("title", [title ?? "Workout", level?.name].filter(Boolean).join(" · "));
  setText(
    "outcome",
    `${status === "finished" ? "Finished" : "Ended early"} at ${minutes(elapsed_ms)}`,
  );
  find<HTMLButtonElement>("reopen").disabled = !can_undo;
  find("asked").replaceChildren(
    ...(asked.length ? [make("h2", "", "What did you do?"), ...asked] : []),
  );
  find("others").replaceChildren(...rows(work.filter((step) => !needsReport(step))));
  drawScores(runtime);
}

export function drawScores(runtime: Runtime): void {
  const scores = runtime.scores({ maxSplits: MOST_SPLITS });
  const card = (score: Score, index: number): HTMLElement => {
    const name = nameOf(score, index, scores) + (score.scored ? "" : " (not scored)");
    const { text, tiebreak_ms } = score;
    const tiebreak =
      tiebreak_ms === null ? [] : [make("p", "", `Tiebreak ${minutes(tiebreak_ms)}`)];
    return make(
      "article",
      "",
      make("h2", "", name),
      make("p", "score", text),
      ...tiebreak,
      chart(score),
    );
  };
  find("scores").replaceChildren(...scores.map(card));
}

function nameOf({ label, scored }: Score, index: number, scores: Score[]): string {
  const isShared = [scores[index - 1], scores[index + 1]].some((it) => it?.label === label);
  if (label !== null) return isShared ? `${label}, part ${index + 1}` : label;
  if (scores.length > 1) return `Part ${index + 1}`;
  return scored ? "Score" : "Result";
}

function chart({ kind, splits }: Score): HTMLElement {
  const values = splits.map((split) => (kind === "reps" ? split.reps : split.duration_ms));
  const largest = Math.max(1, ...values);
  const rows = splits.map(({ label, reps, duration_ms, whole }, index) => {
    const bar = make("span", whole ? "bar" : "bar partial");
    bar.style.width = `${(100 * (values[index] ?? 0)) / largest}%`;
    const value = kind === "reps" ? `${reps} reps` : minutes(duration_ms);
    return make("li", "", make("span", "", label), make("span", "", bar), make("b", "", value));
  });
  return make("ol", "chart", ...rows);
}

function isRelative(unit: Effort["load_unit"]): boolean {
  return unit === "%" || unit === "bw";
}

function needsReport({ ended, movements }: Step): boolean {
  const isOpen = ({ reps, calories, distance, load, load_unit }: Effort): boolean =>
    (reps ?? calories ?? distance) === null ||
    (load_unit !== null && (load === null || isRelative(load_unit)));
  return ended === "cut" || movements.some(isOpen);
}

function fields(step: Step, send: Send): HTMLElement[] {
  return step.movements.map(({ text, load_unit }, movement) => {
    const target = { step: step.number, movement };
    const done = step.done[movement];
    const where = step.rounds.length ? `Round ${step.rounds.join(".")}` : `Step ${step.number}`;
    const inputs = [
      field("reps", "1", done?.reps, (value) => send({ ...target, reps: Number(value) })),
    ];
    if (load_unit !== null) {
      // Nobody types what they lifted as a percentage.
      const unit = isRelative(load_unit) ? "unstated" : load_unit;
      const report = (value: string): void =>
        send({ ...target, load: { amount: Number(value), unit } });
      const known = done?.load?.unit === unit ? done.load.amount : undefined;
      inputs.push(field(unit === "unstated" ? "load" : unit, "0.001", known, report));
    }
    return make("div", "report", make("span", "", make("small", "", where), text), ...inputs);
  });
}

function field(
  unit: string,
  step: string,
  value: number | undefined,
  report: (value: string) => void,
): HTMLElement {
  const input = Object.assign(make("input", ""), {
    type: "number",
    min: "0",
    max: "1000000",
    step,
  });
  input.value = String(value ?? "");
  input.onfocus = () => input.select();
  input.oninput = () => input.value !== "" && input.validity.valid && report(input.value);
  return make("label", "", input, unit);
}
