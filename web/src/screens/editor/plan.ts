// The day in plain words: a card for each section, with each warning under its line.

import type { Diagnostic, Plan, PlanLine, PlanSection } from "wodloop/init";
import { section, span } from "wodloop/init";
import { optionsFor } from "../../state/athlete";
import type { Day } from "../../state/day";
import { state } from "../../state/store";
import { begin } from "../../state/timing";
import { length, minutes } from "../../words";
import { button, find, isStale, list, make, setText } from "../dom";
import { MOST_MESSAGES, message } from "./messages";

const MOST_SECTIONS = 100;
const MOST_LINES = 300;

/** The warnings that stand under each line. Under null are those above the first. */
type Placed = Map<PlanLine | null, Diagnostic[]>;

export function drawPlan(plan: Plan | null, day: Day): void {
  const sections = plan?.sections ?? [];
  const [shown, isAlone] = [sections.slice(0, MOST_SECTIONS), sections.length === 1];
  const placed = place(
    day,
    shown.flatMap(({ lines }) => lines.slice(0, MOST_LINES)),
  );
  const warningsOf = ({ lines }: PlanSection): unknown => lines.map((it) => placed.get(it));
  // A warning quotes its line, so its card is of that very text.
  const text = day.diagnostics.length > 0 && day.script;
  const keyOf = (it: PlanSection, at: number): unknown => [it, at, isAlone, warningsOf(it), text];
  list(find("sections"), shown, keyOf, (it, position) => ({
    element: card(it, position + 1, isAlone, placed),
  }));
  if (isStale(find("first-warnings"), day))
    find("first-warnings").replaceChildren(...(placed.get(null) ?? []).map(message));
  setText(find("plan-title"), plan?.title ?? "How it will run");
  setText(
    find("plan-notes"),
    [more(sections.length - MOST_SECTIONS, "sections"), ...(plan?.notes ?? [])]
      .filter(Boolean)
      .join("\n"),
  );
}

/** A warning goes under its own statement. One about a line that is not run goes where that was. */
function place({ reading, diagnostics }: Day, lines: PlanLine[]): Placed {
  const placed: Placed = new Map();
  if (reading === null) return placed;
  for (const warning of diagnostics.slice(0, MOST_MESSAGES)) {
    const isOwn = ({ path }: PlanLine): boolean => String(path) === String(warning.path);
    const isAbove = ({ path }: PlanLine): boolean =>
      (span(reading, path)?.start ?? Number.POSITIVE_INFINITY) <= warning.span.start;
    const line = lines.findLast(isOwn) ?? lines.findLast(isAbove) ?? null;
    placed.set(line, [...(placed.get(line) ?? []), warning]);
  }
  return placed;
}

function card(
  { label, planned_ms, scored, notes, lines, duration }: PlanSection,
  number: number,
  isAlone: boolean,
  placed: Placed,
): HTMLElement {
  const name = label ?? (isAlone ? "" : `Section ${number}`);
  const time = planned_ms === null ? !isAlone && length(duration) : minutes(planned_ms);
  const start = (text: string, hasTimer: boolean): HTMLElement => {
    const action = (): void => {
      const own = state.day.program && section(state.day.program, number);
      if (own) begin(own, optionsFor(own, state.athlete), hasTimer);
    };
    return Object.assign(button("", action, text), { ariaLabel: `${text}: ${name}` });
  };
  const actions = [start("Run", true), ...(scored ? [start("Type a score", false)] : [])];
  const facts = [time, !scored && "not scored"].filter(Boolean).join(" · ");
  return make(
    "article",
    "",
    make("h3", "", name, make("small", "", facts)),
    ...notes.map((note) => make("small", "", note)),
    make("ul", "plan", ...lines.slice(0, MOST_LINES).map((it) => line(it, placed.get(it) ?? []))),
    make("small", "", more(lines.length - MOST_LINES, "lines")),
    ...(isAlone ? [] : [make("div", "buttons", ...actions)]),
  );
}

function line({ depth, text, notes }: PlanLine, warnings: Diagnostic[]): HTMLElement {
  const remarks = notes.map((note) => make("small", "", note));
  const element = make("li", "", text, ...remarks, ...warnings.map(message));
  element.style.setProperty("--depth", String(depth));
  return element;
}

function more(count: number, things: string): string {
  return count > 0 ? `And ${count} more ${things}` : "";
}
