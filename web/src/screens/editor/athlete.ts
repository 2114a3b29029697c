// The athlete's settings, of which a day shows those that bear on it.

import type { Division, Load, Plan, Program, WeightUnit } from "wodloop/init";
import { choices } from "wodloop/init";
import { nameOfChoice, readWeight } from "../../state/athlete";
import { changeAthlete } from "../../state/editing";
import { type State, state } from "../../state/store";
import { button, find, list, make, type Row, setText } from "../dom";

export function setUpAthlete(): void {
  const [division, unit] = [find<HTMLSelectElement>("division"), find<HTMLSelectElement>("unit")];
  division.onchange = () =>
    changeAthlete({ division: (division.value || null) as Division | null });
  unit.onchange = () => changeAthlete({ unit: (unit.value || null) as WeightUnit | null });
}

export function drawAthlete({ athlete, day }: State, plan: Plan | null): void {
  find<HTMLSelectElement>("division").value = athlete.division ?? "";
  find<HTMLSelectElement>("unit").value = athlete.unit ?? "";
  const levels = day.levels.length > 1 ? day.levels : [];
  list(find("levels"), levels, (name, position) => [name, position], levelButton);
  list(find("maxes"), plan?.lifts ?? [], (lift) => lift, maxField);
  list(find("bodyweight"), plan?.uses_bodyweight ? [null] : [], () => 0, bodyweightField);
  list(find("choices"), choicesOf(day.program), (options) => options, picker);
}

function levelButton(level: string): Row<string> {
  const element = button("", () => changeAthlete({ level }), level);
  const update = (): void => {
    element.ariaPressed = String(state.day.program?.level?.name === level);
  };
  return { element, update };
}

function maxField(lift: string): Row<string> {
  const others = (): [string, Load][] => state.athlete.maxes.filter(([name]) => name !== lift);
  return weightField(
    `Your ${lift} max`,
    () => new Map(state.athlete.maxes).get(lift) ?? null,
    (max) => changeAthlete({ maxes: max === null ? others() : [...others(), [lift, max]] }),
  );
}

function bodyweightField(): Row<null> {
  return weightField(
    "Your bodyweight",
    () => state.athlete.bodyweight,
    (bodyweight) => changeAthlete({ bodyweight }),
  );
}

function weightField(
  label: string,
  get: () => Load | null,
  set: (weight: Load | null) => void,
): Row<unknown> {
  const [input, complaint] = [make("input", ""), make("small", "complaint")];
  const read = (): void => {
    const weight = readWeight(input.value, state.athlete.unit);
    const isRefused = weight === null && input.value.trim() !== "";
    setText(complaint, isRefused ? "Write a number and kg or lb." : "");
    input.ariaInvalid = String(isRefused);
    set(weight);
  };
  input.oninput = read;
  const update = (): void => {
    const { unit } = state.athlete;
    input.placeholder = unit ?? "kg or lb";
    if (complaint.textContent !== "") {
      // A bare number is a weight once there is a unit.
      if (readWeight(input.value, unit) !== null) read();
    } else if (document.activeElement !== input) {
      const weight = get();
      input.value = weight === null ? "" : `${weight.amount} ${weight.unit}`;
    }
  };
  return { element: make("label", "", label, input, complaint), update };
}

/** A choice that comes several times is made once. */
function choicesOf(program: Program | null): string[][] {
  const all = program === null ? [] : choices(program);
  return [...new Map(all.map((options) => [nameOfChoice(options), options])).values()];
}

function picker(options: string[]): Row<string[]> {
  const name = nameOfChoice(options);
  const select = make("select", "", ...options.map((text) => new Option(text)));
  select.onchange = () =>
    changeAthlete({ picks: [...new Map(state.athlete.picks).set(name, select.selectedIndex)] });
  const update = (): void => {
    select.selectedIndex = new Map(state.athlete.picks).get(name) ?? 0;
  };
  return { element: make("label", "", "Your choice", select), update };
}
