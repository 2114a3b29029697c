// The logbook: by date, by workout or by lift, narrowed by a search.

import { download } from "../../device/download";
import { entries } from "../../state/logbook";
import { goTo } from "../../state/navigation";
import { change, notify } from "../../state/store";
import { exportLogbook, importLogbook } from "../../state/transfer";
import { drawToggles, find, setText } from "../dom";
import { drawEntries } from "./entries";
import { drawLifts, drawWorkouts } from "./histories";

const VIEWS = { "By date": drawEntries, Workouts: drawWorkouts, Lifts: drawLifts };

let view = 0;

export function setUpLogbook(): void {
  const file = find<HTMLInputElement>("import-file");
  find("search").oninput = () => change();
  find("leave-logbook").onclick = () => goTo("editor");
  find("export").onclick = () => download(exportLogbook());
  find("import").onclick = () => file.click();
  file.onchange = async () => {
    const [picked] = file.files ?? [];
    if (picked !== undefined) notify(await importLogbook(picked));
    file.value = "";
  };
}

export function drawLogbook(): void {
  drawToggles(find("views"), Object.keys(VIEWS), view, (position) => {
    view = position;
    change();
  });
  const words = find<HTMLInputElement>("search").value.split(/\s+/).map(plain);
  const isFound = (...texts: string[]): boolean => {
    const all = plain(texts.join(" "));
    return words.every((word) => all.includes(word));
  };
  const count = Object.values(VIEWS)[view]?.(isFound);
  find("entries").hidden = view !== 0;
  find("histories").hidden = view === 0;
  find("no-entries").hidden = count !== 0;
  const isEmpty = count === 0 && entries().length === 0;
  setText(
    find("no-entries"),
    isEmpty ? "Each workout that you run or score is kept here." : "Nothing was found.",
  );
}

/** `text` as it is searched, so that `pull ups` finds `Pull-ups` and `Pullups`. */
function plain(text: string): string {
  return text.toLowerCase().replaceAll("-", "");
}
