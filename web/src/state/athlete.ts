// What the page remembers of the athlete, from one workout to the next.

import type { Division, Load, Options, Program, WeightUnit } from "wodloop/init";
import { choices, parseLoad } from "wodloop/init";
import { fromJson, keep, recall } from "../device/storage";

export interface Athlete {
  division: Division | null;
  /** A workout that has no level of this name runs at its default one. */
  level: string | null;
  unit: WeightUnit | null;
  bodyweight: Load | null;
  maxes: [lift: string, max: Load][];
  picks: [choice: string, option: number][];
}

const NOBODY: Athlete = {
  division: null,
  level: null,
  unit: null,
  bodyweight: null,
  maxes: [],
  picks: [],
};

export function recallAthlete(): Athlete {
  const division = (recall("division") || null) as Division | null;
  return { ...NOBODY, ...(fromJson(recall("athlete")) as Partial<Athlete> | null), division };
}

export function keepAthlete({ division, ...rest }: Athlete): void {
  keep("division", division);
  keep("athlete", JSON.stringify(rest));
}

/** A choice is known by its words alone, so that it outlasts a change to its amounts. */
export function nameOfChoice(options: string[]): string {
  return options.map((text) => text.toLowerCase().replace(/\S*\d\S*|[^\p{L}]/gu, "")).join("|");
}

export function optionsFor(program: Program, athlete: Athlete): Options {
  const { division, unit, bodyweight } = athlete;
  const picks = new Map(athlete.picks);
  const picked = choices(program).map((options) => picks.get(nameOfChoice(options)) ?? 0);
  return { division, unit, bodyweight, maxes: Object.fromEntries(athlete.maxes), choices: picked };
}

/** A weight as it is typed, of which a bare number is in `unit`. */
export function readWeight(text: string, unit: WeightUnit | null): Load | null {
  for (const spelling of [text, `${text} ${unit ?? ""}`]) {
    try {
      const load = parseLoad(spelling);
      if (load.amount > 0 && ["kg", "lb", "pood"].includes(load.unit)) return load;
    } catch {
      // The next spelling may do.
    }
  }
  return null;
}
