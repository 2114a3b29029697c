// `wodloop/fit`, which writes Garmin's FIT files: a workout for a watch, and a run for a training log.

import type * as glue from "../fit/generated/wodloop.js";
import type { AllOptions, FitSettings, FitWarning, Program } from "../generated/types.js";
import { pack, packProgram, packSaved } from "./incoming.js";
import { wasm } from "./wasm.js";

export type { FitSettings, FitWarning };

/** A FIT file, and what it could not hold. */
export interface FitFile {
  /** The content of a `.fit` file. */
  bytes: Uint8Array<ArrayBuffer>;
  /** What is lost or approximated in it. Show these to the user. */
  warnings: FitWarning[];
}

/** The raw exports of the engine that this entry has loaded. */
function engine(): typeof glue {
  return wasm() as unknown as typeof glue;
}

function file([bytes, warnings]: [FitFile["bytes"], FitWarning[]]): FitFile {
  return { bytes, warnings };
}

/** A workout file for a watch, with what `options` make of loads and choices. Throws if it has too many steps. */
export function workoutToFit(
  program: Program,
  options: Partial<AllOptions> = {},
  settings: FitSettings = {},
): FitFile {
  return file(engine().workout_to_fit(packProgram(program), pack(options), pack(settings)));
}

/** An activity file of the run that `runtime.save()` returned. Throws if that has no time or no date. */
export function runToFit(saved: string, settings: FitSettings = {}): FitFile {
  return file(engine().run_to_fit(packSaved(saved), pack(settings)));
}
