// The text area, over its coloured copy, and the messages about its lines.

import type { Diagnostic } from "wodloop/init";
import { highlight } from "wodloop/init";
import type { Day } from "../../state/day";
import { bringBackDraft, editScript } from "../../state/editing";
import { state } from "../../state/store";
import { button, find, isStale, make } from "../dom";
import { quoted } from "../words";

const MOST_MESSAGES = 50;
const LONGEST_QUOTE = 160;

export function setUpSheet(): void {
  find("sheet").oninput = () => editScript(find<HTMLTextAreaElement>("script").value);
  find("sheet").onkeydown = (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || state.replaced === null) return;
    event.preventDefault();
    bringBackDraft();
  };
}

export function drawSheet(day: Day): void {
  if (!isStale(find("sheet"), day)) return;
  const { script, program } = day;
  const diagnostics = day.diagnostics.slice(0, MOST_MESSAGES);
  if (find<HTMLTextAreaElement>("script").value !== script) replaceTextArea(script);
  paint(script, diagnostics);
  find("diagnostics").replaceChildren(
    ...diagnostics.map((it) => make("li", "", message(it, script, it.help))),
  );

  // The first stands beside Start as well, since the others may be off the screen.
  const [first, more] = [diagnostics[0], day.diagnostics.length - 1];
  const remark = [
    program === null && "It cannot start until this is mended.",
    more > 0 && `And ${more} more, under the text.`,
  ];
  find("first-message").replaceChildren(
    ...(first ? [message(first, script, remark.filter(Boolean).join(" "))] : []),
  );
}

/** A new element, since the old one's undo would apply its edits to the new text. */
function replaceTextArea(script: string): void {
  const old = find("script");
  const hadFocus = document.activeElement === old;
  old.replaceWith(Object.assign(old.cloneNode() as HTMLTextAreaElement, { value: script }));
  if (hadFocus) find("script").focus({ preventScroll: true });
}

/** Colours `text`, a line at a time so that those with a diagnostic can be marked. */
function paint(text: string, diagnostics: Diagnostic[]): void {
  const lines = [make("div", "")];
  const write = (part: string, kind: string): void => {
    for (const [index, piece] of part.split("\n").entries()) {
      if (index > 0) lines.push(make("div", ""));
      lines.at(-1)?.append(make("span", kind, piece));
    }
  };
  let written = 0;
  for (const { kind, span } of highlight(text)) {
    write(text.slice(written, span.start), "");
    write(text.slice(span.start, span.end), kind);
    written = span.end;
  }
  write(text.slice(written), "");
  for (const it of diagnostics) lines[rowOf(it, text)]?.classList.add(it.severity);
  find("colours").replaceChildren();
  for (const line of lines) find("colours").append(line);
}

/** The engine also counts line ends at which a text area does not break. */
function rowOf({ span }: Diagnostic, script: string): number {
  return script.slice(0, span.start).split("\n").length - 1;
}

function message(diagnostic: Diagnostic, script: string, remark: string): HTMLElement {
  const { severity, line, span } = diagnostic;
  const row = rowOf(diagnostic, script);
  const written = script.split("\n", row + 1)[row]?.trim() ?? "";
  const quote = written.length > LONGEST_QUOTE ? `${written.slice(0, LONGEST_QUOTE)}…` : written;
  const goThere = (): void => {
    const area = find<HTMLTextAreaElement>("script");
    area.setSelectionRange(span.start, span.end);
    area.focus({ preventScroll: true });
    find("colours").children[row]?.scrollIntoView({ block: "center" });
  };
  const place = make("b", "", `${severity === "error" ? "Error" : "Warning"}, line ${line}: `);
  const cause = make("span", "cause", place, quoted(diagnostic.message));
  return button(
    `message ${severity}`,
    goThere,
    cause,
    ...(quote ? [make("q", "", quote)] : []),
    make("small", "", quoted(remark)),
  );
}
