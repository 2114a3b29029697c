// Shows the one screen that the state calls for.

import { change, type State, state } from "../state/store";
import { find, isStale, setText } from "./dom";
import { drawEditor, setUpEditor } from "./editor";
import { drawLogbook, setUpLogbook } from "./logbook";
import { drawResults, setUpResults } from "./results";
import { drawTimer, setUpTimer } from "./timer";
import { pressKey } from "./timer/controls";

type Screen = "editor" | "timer" | "results" | "logbook";

export function setUpScreens(): void {
  setUpEditor();
  setUpTimer();
  setUpResults();
  setUpLogbook();
  find("notice-action").onclick = () => state.notice?.action?.run();
  find("dismiss").onclick = () => change({ notice: null });
  addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && screenOf(state) === "timer") pressKey(event);
  });
  // Some browsers press a button as Space is let go, whatever became of its keydown.
  addEventListener("keyup", (event) => {
    if (event.key === " " && screenOf(state) === "timer" && !state.isEnding) event.preventDefault();
  });
}

function screenOf({ place, run }: State): Screen {
  if (place !== "run") return place;
  return run?.entry.over ? "results" : "timer";
}

export function draw(state: State): void {
  const { notice, run, isEnding } = state;
  const screen = screenOf(state);
  const isNew = isStale(document.body, screen);
  if (isNew) for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  if (!isEnding) find<HTMLDialogElement>("ending").close();

  find("notice").hidden = notice === null;
  find("notice-action").hidden = notice?.action === undefined;
  setText(find("notice-text"), notice?.text ?? "");
  setText(find("notice-action"), notice?.action?.label ?? "");

  if (screen === "editor") drawEditor(state);
  if (screen === "timer" && run) drawTimer(run, state);
  if (screen === "results" && run) drawResults(run);
  if (screen === "logbook") drawLogbook();
  if (isNew) find(screen).focus();
  if (isNew && screen !== "editor")
    for (const box of document.querySelectorAll(`#${screen}, #${screen} .scroller`))
      box.scrollTo(0, 0);
}
