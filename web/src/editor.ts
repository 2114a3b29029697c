import type { Diagnostic, Division, Options, Program } from "wodloop";
import { choices, format, highlight, ParseError, parse } from "wodloop";
import { find, make, showPage } from "./dom";
import { copyLink, takeLinkedScript } from "./link";
import { keep, recall } from "./storage";

const MOST_DIAGNOSTICS = 50;
const EXAMPLES: Record<string, string> = import.meta.glob("../../examples/workouts/*.wod", {
  query: "?raw",
  import: "default",
  eager: true,
});

const script = find<HTMLTextAreaElement>("script");
const division = find<HTMLSelectElement>("division");
let program: Program | null = null;

export function setUpEditor(onStart: (program: Program, options: Options) => void): void {
  const examples = find<HTMLSelectElement>("examples");
  for (const text of Object.values(EXAMPLES)) {
    examples.add(new Option(parse(text).program.title ?? "Tabata", text));
  }
  const load = (text: string | null): void => {
    if (text !== null) script.value = text;
    keep("script", script.value);
    refresh();
  };
  examples.onchange = () => {
    load(examples.value);
    examples.value = "";
  };
  script.oninput = () => load(null);
  window.onhashchange = () => load(takeLinkedScript());
  division.value = recall("division") ?? "";
  division.onchange = () => keep("division", division.value);
  find("share").onclick = () => copyLink(script.value);
  find("start").onclick = () => program && onStart(program, options());
  load(takeLinkedScript() ?? recall("script") ?? EXAMPLES["../../examples/workouts/dt.wod"] ?? "");
}

export function showEditor(): void {
  showPage("editor");
}

function options(): Options {
  const picks = [...find("choices").querySelectorAll("select")].map((it) => it.selectedIndex);
  return { division: (division.value || null) as Division | null, choices: picks };
}

function refresh(): void {
  let diagnostics: Diagnostic[];
  try {
    ({ program, warnings: diagnostics } = parse(script.value));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    [program, diagnostics] = [null, error.diagnostics];
  }
  diagnostics = diagnostics.slice(0, MOST_DIAGNOSTICS);
  paint(find("colours"), script.value, diagnostics);
  paint(find("understood"), program ? format(program) : "", []);
  find("diagnostics").replaceChildren(...diagnostics.map(explain));
  find("choices").replaceChildren(...(program ? choices(program) : []).map(picker));
  find<HTMLButtonElement>("start").disabled = program === null;
}

/** Colours `text`, a line at a time so that those with a diagnostic can be marked. */
function paint(target: HTMLElement, text: string, diagnostics: Diagnostic[]): void {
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
  for (const { line, severity } of diagnostics) lines[line - 1]?.classList.add(severity);
  target.replaceChildren();
  for (const line of lines) target.append(line);
}

function explain({ severity, line, message, help, span }: Diagnostic): HTMLElement {
  const place = make("b", "", `${severity === "error" ? "Error" : "Warning"}, line ${line}: `);
  const button = make("button", severity, place, message, make("small", "", help));
  button.onclick = () => {
    script.focus();
    script.setSelectionRange(span.start, span.end);
  };
  return make("li", "", button);
}

function picker(texts: string[], index: number): HTMLElement {
  const select = make("select", "", ...texts.map((text) => new Option(text)));
  return make("label", "", `Choice ${index + 1}`, select);
}
