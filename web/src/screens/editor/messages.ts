// A warning or an error, with the line that it is about and its fixes as buttons.

import { applyFix, type Diagnostic } from "wodloop/init";
import { editScript } from "../../state/editing";
import { state } from "../../state/store";
import { quoted } from "../../words";
import { button, find, make } from "../dom";

export const MOST_MESSAGES = 50;
const LONGEST_QUOTE = 160;

/** The engine also counts line ends at which a text area does not break. */
export function rowOf({ span }: Diagnostic, script: string): number {
  return script.slice(0, span.start).split("\n").length - 1;
}

/** The cause and its line, as a button that puts the caret there. */
export function cause(diagnostic: Diagnostic, script: string, remark: string): HTMLElement {
  const { severity, span, message } = diagnostic;
  const row = rowOf(diagnostic, script);
  const written = script.split("\n", row + 1)[row]?.trim() ?? "";
  const quote = written.length > LONGEST_QUOTE ? `${written.slice(0, LONGEST_QUOTE)}…` : written;
  const goThere = (): void => {
    const area = find<HTMLTextAreaElement>("script");
    area.setSelectionRange(span.start, span.end);
    area.focus({ preventScroll: true });
    find("colours").children[row]?.scrollIntoView({ block: "center" });
  };
  const place = make("b", "", `${severity === "error" ? "Mend" : "Check"} line ${row + 1}: `);
  return button(
    `cause ${severity}`,
    goThere,
    make("span", "", place, quoted(message)),
    ...(quote ? [make("q", "", quote)] : []),
    make("small", "", quoted(remark)),
  );
}

export function message(diagnostic: Diagnostic): HTMLElement {
  const [{ script }, { severity, fixes, help }] = [state.day, diagnostic];
  const buttons = fixes.map((fix) =>
    button("", () => editScript(applyFix(state.day.script, fix)), quoted(fix.label)),
  );
  return make(
    "div",
    `message ${severity}`,
    cause(diagnostic, script, fixes.length > 0 ? "" : help),
    make("div", "buttons fixes", ...buttons),
  );
}
