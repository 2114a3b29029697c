// What a coach is asked and told before a class starts on a wall.

import { type Program, plan } from "wodloop/init";
import { classOptions } from "../../state/athlete";
import { state } from "../../state/store";
import { begin } from "../../state/timing";
import { minutes } from "../../words";
import { find, picked, picker, setText } from "../dom";

const CHANGEOVERS_MS = [10, 30, 60, 120, 180, 300].map((seconds) => seconds * 1000);
const USUAL_CHANGEOVER_MS = 30_000;

export function setUpClass(): void {
  const countdown = "Countdown before each section";
  find("class-pickers").append(picker(countdown, CHANGEOVERS_MS, USUAL_CHANGEOVER_MS, minutes));
  find("run-class").onclick = () => state.day.program && open(state.day.program);
}

function open(program: Program): void {
  const { sections } = plan(program, classOptions(state.athlete, USUAL_CHANGEOVER_MS));
  const waiting = sections.flatMap(({ label, duration }, position) => {
    const name = label ?? (sections.length > 1 ? `section ${position + 1}` : "this workout");
    return duration.most_ms === null ? [name] : [];
  });
  const help =
    "Press K there to move on, or give it a time in its heading, as in “Strength (15 min)”.";
  setText(
    find("class-waits"),
    waiting.length > 0 ? `No clock ends ${waiting.join(", ")}. ${help}` : "",
  );
  setText(find("class-name"), ["Class on a wall", program.level?.name].filter(Boolean).join(" · "));
  find("class-pickers").hidden = sections.length === 1;
  find("class-go").onclick = () => {
    const [changeover = USUAL_CHANGEOVER_MS] = picked(find("class-pickers"));
    begin(program, classOptions(state.athlete, changeover), true);
  };
  find<HTMLDialogElement>("class").showModal();
}
