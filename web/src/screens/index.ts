// Shows the one screen that the state calls for.

import { change, type State, state } from "../state/store";
import { find, isStale, setText } from "./dom";
import { drawEditor, setUpEditor } from "./editor";
import { drawLogbook, setUpLogbook } from "./logbook";
import { drawResults, setUpResults } from "./results";
import { drawTimer, hasFieldInUse, setUpTimer } from "./timer";
import { drawDialogs, pressKey } from "./timer/controls";

type Screen = "editor" | "timer" | "results" | "logbook";

const WATCH_MS = 200;

export function setUpScreens(): void {
  setUpEditor();
  setUpTimer();
  setUpResults();
  setUpLogbook();
  find("notice-action").onclick = () => state.notice?.action?.run();
  find("dismiss").onclick = () => change({ notice: null });
  addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && state.run && screenOf(state) === "timer") pressKey(event, state.run);
  });
  // The timer stays on the screen after its end until its fields are left, which changes no state.
  setInterval(() => state.run?.entry.over && !find("timer").hidden && change(), WATCH_MS);
  // Some browsers press a button as Space is let go, whatever became of its keydown.
  addEventListener("keyup", (event) => {
    if (event.key === " " && screenOf(state) === "timer" && !state.dialog) event.preventDefault();
  });
}

function screenOf({ place, run }: State): Screen {
  if (place !== "run") return place;
  return run?.entry.over && !hasFieldInUse(run) ? "results" : "timer";
}

export function draw(state: State): void {
  const { notice, run } = state;
  const screen = screenOf(state);
  const isNew = isStale(document.body, screen);
  if (isNew) for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  if (isNew) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  drawDialogs(state);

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
