// The quick ways in: Paste, and a tile with pickers for each common kind of timer.

import { copied } from "../../device/clipboard";
import { paste, replaceScript } from "../../state/editing";
import { notifyBriefly, state } from "../../state/store";
import { minutes } from "../../words";
import { button, find, picked, picker, setText } from "../dom";

interface Tile {
  name: string;
  pickers: () => HTMLElement[];
  /** The line that stands above the movements, from the values of the pickers. */
  header: (...values: number[]) => string;
}

const upTo = (most: number, step: number = 1): number[] =>
  Array.from({ length: most / step }, (_, index) => (index + 1) * step);
const clock = (seconds: number): string => minutes(seconds * 1000);
const SHORT_TIMES = [...upTo(60, 5), ...upTo(180, 15).slice(4), ...upTo(600, 30).slice(6)];

const TILES: Tile[] = [
  {
    name: "AMRAP",
    pickers: () => [picker("Time", upTo(3600, 60), 720, clock)],
    header: (time) => `${clock(time)} AMRAP`,
  },
  {
    name: "For time",
    pickers: () => [
      picker("Rounds", upTo(30), 1),
      picker("Time cap", [0, ...upTo(5400, 60)], 0, (it) => (it > 0 ? clock(it) : "None")),
    ],
    header: (rounds, cap) =>
      `${rounds > 1 ? `(${rounds}) for` : "For"} time${cap > 0 ? ` cap ${clock(cap)}` : ""}`,
  },
  {
    name: "EMOM",
    pickers: () => [picker("Every", SHORT_TIMES, 60, clock), picker("Rounds", upTo(60), 10)],
    header: (every, rounds) => `Every ${clock(every)} x ${rounds}`,
  },
  {
    name: "Tabata",
    pickers: () => [picker("Rounds of 0:20 on, 0:10 off", upTo(32).slice(1), 8)],
    header: (rounds) => `Tabata x ${rounds}`,
  },
  {
    name: "Intervals",
    pickers: () => [
      picker("Work", SHORT_TIMES, 40, clock),
      picker("Rest", SHORT_TIMES, 20, clock),
      picker("Rounds", upTo(60), 8),
    ],
    header: (work, rest, rounds) => `(${rounds}) ${clock(work)} Work / ${clock(rest)} Rest`,
  },
];

/** `start` starts the workout that is in the editor. */
export function setUpStarters(start: () => void): void {
  find("paste").onclick = pasteFromClipboard;
  find("starters").append(...TILES.map((tile) => button("", () => open(tile, start), tile.name)));
  find("quick-steps").oninput = nameTheButton;
  addEventListener("paste", (event) => {
    const isInField = (event.target as Element).closest("input, textarea, dialog") !== null;
    const text = event.clipboardData?.getData("text") ?? "";
    if (state.place === "editor" && !isInField && text.trim() !== "") paste(text);
  });
}

async function pasteFromClipboard(): Promise<void> {
  const text = await copied();
  if (text.trim() !== "") return paste(text);
  const area = find<HTMLTextAreaElement>("script");
  area.focus();
  area.select();
  notifyBriefly("Copy a workout, and paste it into this box.");
}

function movements(): string[] {
  const lines = find<HTMLTextAreaElement>("quick-steps").value.split("\n");
  return lines.map((it) => it.trim()).filter(Boolean);
}

function nameTheButton(): void {
  setText(find("quick-go"), movements().length > 0 ? "Show the plan" : "Start the timer");
}

function open({ name, pickers, header }: Tile, start: () => void): void {
  setText(find("quick-name"), name);
  find("quick-pickers").replaceChildren(...pickers());
  find("quick-go").onclick = () => {
    const steps = movements();
    const body = steps.length > 0 ? steps : ["Work"];
    replaceScript([header(...picked(find("quick-pickers"))), ...body].join("\n  "));
    find<HTMLTextAreaElement>("quick-steps").value = "";
    if (steps.length === 0) start();
  };
  nameTheButton();
  find<HTMLDialogElement>("quick").showModal();
}
