// The athlete's settings, of which a day shows those that bear on it.

import type { Load, Plan, Program, WeightUnit } from "wodloop/init";
import { choices, formatLoad } from "wodloop/init";
import { nameOfChoice, readWeight } from "../../state/athlete";
import { changeAthlete } from "../../state/editing";
import { type State, state } from "../../state/store";
import { find, list, make, type Row, setText } from "../dom";

export function setUpAthlete(): void {
  const unit = find<HTMLSelectElement>("unit");
  unit.onchange = () => changeAthlete({ unit: (unit.value || null) as WeightUnit | null });
}

export function drawAthlete({ athlete, day }: State, plan: Plan | null): void {
  find<HTMLSelectElement>("unit").value = athlete.unit ?? "";
  list(find("maxes"), plan?.lifts ?? [], (lift) => lift, maxField);
  list(find("bodyweight"), plan?.uses_bodyweight ? [null] : [], () => 0, bodyweightField);
  list(find("choices"), choicesOf(day.program), (options) => options, picker);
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
  /** What stays saved while the text is refused, and not some part of that text. */
  let before: Load | null = null;
  input.onfocus = () => {
    before = get();
  };
  const read = (): void => {
    const weight = readWeight(input.value, state.athlete.unit);
    const isRefused = weight === null && input.value.trim() !== "";
    before = readWeight(input.value, null) ?? before;
    const kept = before === null ? "" : ` Until then it is ${formatLoad(before)}.`;
    setText(complaint, isRefused ? `Write a number and kg or lb.${kept}` : "");
    input.ariaInvalid = String(isRefused);
    set(isRefused ? before : weight);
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
