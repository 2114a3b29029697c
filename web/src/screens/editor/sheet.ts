// The text area, over its coloured copy, and the messages about its lines.

import type { Diagnostic } from "wodloop/init";
import { highlight } from "wodloop/init";
import { isAddress } from "../../device/link";
import type { Day } from "../../state/day";
import { bringBackDraft, editScript, paste } from "../../state/editing";
import { state } from "../../state/store";
import { find, isStale, make } from "../dom";
import { cause, MOST_MESSAGES, message, rowOf } from "./messages";

export function setUpSheet(): void {
  find("sheet").addEventListener("beforeinput", takeWholePaste);
  find("sheet").oninput = () => editScript(find<HTMLTextAreaElement>("script").value);
  find("sheet").onkeydown = (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || state.replaced === null) return;
    event.preventDefault();
    bringBackDraft();
  };
}

/** A link, and a paste in the place of all the text, are a new workout and no edit of this one. */
function takeWholePaste(event: InputEvent): void {
  const [area, text] = [find<HTMLTextAreaElement>("script"), event.data ?? ""];
  const replacesAll = area.selectionEnd - area.selectionStart === area.value.length;
  // A phone's keyboard types what is on the clipboard, and does not paste it.
  const isPaste = event.inputType === "insertFromPaste" || text.trim().includes("\n");
  const isLink = isAddress(text) && (replacesAll || text.includes("#n="));
  if (!event.cancelable || !(isLink || (replacesAll && isPaste))) return;
  event.preventDefault();
  area.blur();
  paste(text);
}

export function drawSheet(day: Day): void {
  if (!isStale(find("sheet"), day)) return;
  const { script, program } = day;
  const diagnostics = day.diagnostics.slice(0, MOST_MESSAGES);
  if (find<HTMLTextAreaElement>("script").value !== script) replaceTextArea(script);
  paint(script, diagnostics);

  // Where there is a plan, the warnings stand in that.
  const unplaced = program === null ? diagnostics : [];
  find("diagnostics").replaceChildren(...unplaced.map(message));
  // The first error stands beside Start as well, since it may be off the screen.
  const first = unplaced.slice(0, 1).map((it) => cause(it, script, "It cannot start until then."));
  find("first-message").replaceChildren(...first);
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
