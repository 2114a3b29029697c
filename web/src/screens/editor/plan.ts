// The day in plain words, a card for each section.

import type { Plan, PlanLine, PlanSection } from "wodloop/init";
import { section } from "wodloop/init";
import { state } from "../../state/store";
import { begin } from "../../state/timing";
import { button, find, list, make, setText } from "../dom";
import { minutes } from "../words";

const MOST_SECTIONS = 100;
const MOST_LINES = 300;

export function drawPlan(plan: Plan | null): void {
  const sections = plan?.sections ?? [];
  const isAlone = sections.length === 1;
  const keyOf = (it: PlanSection, position: number): unknown => [it, position, isAlone];
  list(find("sections"), sections.slice(0, MOST_SECTIONS), keyOf, (it, position) => ({
    element: card(it, position + 1, isAlone),
  }));
  setText(find("plan-title"), plan?.title ?? "How it will run");
  setText(
    find("plan-notes"),
    [more(sections.length - MOST_SECTIONS, "sections"), ...(plan?.notes ?? [])]
      .filter(Boolean)
      .join("\n"),
  );
}

function card(
  { label, planned_ms, scored, notes, lines }: PlanSection,
  number: number,
  isAlone: boolean,
): HTMLElement {
  const name = label ?? (isAlone ? "" : `Section ${number}`);
  const facts = [planned_ms !== null && minutes(planned_ms), !scored && "not scored"];
  const start = (text: string, hasTimer: boolean): HTMLElement => {
    const action = (): void => {
      if (state.day.program) begin(section(state.day.program, number), hasTimer);
    };
    return Object.assign(button("", action, text), { ariaLabel: `${text}: ${name}` });
  };
  const actions = [start("Run", true), ...(scored ? [start("Type a score", false)] : [])];
  return make(
    "article",
    "",
    make("h3", "", name, make("small", "", facts.filter(Boolean).join(" · "))),
    ...notes.map((note) => make("small", "", note)),
    make("ul", "plan", ...lines.slice(0, MOST_LINES).map(line)),
    make("small", "", more(lines.length - MOST_LINES, "lines")),
    ...(isAlone ? [] : [make("div", "buttons", ...actions)]),
  );
}

function line({ depth, text, notes }: PlanLine): HTMLElement {
  const element = make("li", "", text, ...notes.map((note) => make("small", "", note)));
  element.style.setProperty("--depth", String(depth));
  return element;
}

function more(count: number, things: string): string {
  return count > 0 ? `And ${count} more ${things}` : "";
}
