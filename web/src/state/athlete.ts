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
  /** Whether cues are spoken as well as beeped. Until it is set, they are. */
  speaks: boolean | null;
}

const NOBODY: Athlete = {
  division: null,
  level: null,
  unit: null,
  bodyweight: null,
  maxes: [],
  picks: [],
  speaks: null,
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
  const picked = choices(program).map((options) =>
    Math.min(picks.get(nameOfChoice(options)) ?? 0, options.length - 1),
  );
  return { division, unit, bodyweight, maxes: Object.fromEntries(athlete.maxes), choices: picked };
}

/** A class has no one athlete's loads or choices. Its run is the men's, and the wall adds the women's. */
export function classOptions({ unit }: Athlete, changeover_ms: number): Options {
  return { division: "men", unit, changeover_ms, class_clock: true };
}

/** What is sound among the settings of an export. */
export function asAthlete(value: unknown): Athlete {
  const given = (value ?? {}) as Partial<Athlete>;
  const oneOf = <T>(it: unknown, ...all: T[]): T | null => all.find((own) => own === it) ?? null;
  const weight = (it?: Load | null): Load | null => readWeight(`${it?.amount} ${it?.unit}`, null);
  const pairs = <T>(all: unknown, read: (it: never) => T | null): [string, T][] =>
    (Array.isArray(all) ? all : []).flatMap((pair): [string, T][] => {
      const [name, it] = [pair?.[0], read(pair?.[1] as never)];
      return typeof name === "string" && name.trim() !== "" && it !== null ? [[name, it]] : [];
    });
  return {
    division: oneOf<Division>(given.division, "men", "women"),
    level: typeof given.level === "string" ? given.level : null,
    unit: oneOf<WeightUnit>(given.unit, "kg", "lb"),
    bodyweight: weight(given.bodyweight),
    maxes: pairs(given.maxes, weight),
    picks: pairs(given.picks, (it: number) => (Number.isInteger(it) && it >= 0 ? it : null)),
    speaks: oneOf(given.speaks, true, false),
  };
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
