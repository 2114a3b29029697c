// Offers a workout or a run as a FIT file, beside what that file leaves out.

import type { FitFile, FitSettings } from "wodloop/fit/init";
import wasm from "wodloop/fit/wodloop.wasm?url";
import type { Options, Program } from "wodloop/init";
import { parseLength, plan } from "wodloop/init";
import { download } from "../device/download";
import type { Run } from "../state/run";
import { notify } from "../state/store";
import { find, make, setText } from "./dom";

type Exporter = typeof import("wodloop/fit/init");
type Write = (exporter: Exporter, settings: FitSettings) => FitFile;

const MOST_WARNINGS = 20;

export function offerWorkout(program: Program, options: Options, name: string): Promise<void> {
  const help = "Copy the file over USB into the watch’s folder Garmin/NewFiles.";
  return offer(name, Date.now(), help, (it, settings) =>
    it.workoutToFit(program, options, settings),
  );
}

export function offerRun({ runtime, entry, isTyped }: Run, name: string): Promise<void> {
  const [saved, help] = [runtime.save(), "Upload the file to your training log."];
  // A score that was only typed is dated by the typing, which came after the work.
  const times = runtime.scores().map(({ time_ms }) => time_ms ?? 0);
  const length = Math.max(plan(runtime.program(), runtime.options()).duration.least_ms, ...times);
  return offer(name, entry.date - (isTyped ? length : 0), help, (it, settings) =>
    it.runToFit(saved, settings),
  );
}

/** The exporter is a download of its own, which begins only now. */
async function load(): Promise<Exporter> {
  const exporter = await import("wodloop/fit/init");
  await exporter.init(wasm);
  return exporter;
}

async function offer(name: string, date: number, help: string, write: Write): Promise<void> {
  const exporter = await load().catch(() => null);
  if (exporter === null) return notify("That needs a connection, just once.");
  const settings = { name, date, utc_offset_seconds: new Date(date).getTimezoneOffset() * -60 };
  const pool = find<HTMLSelectElement>("pool");
  let file: FitFile;
  try {
    file = write(exporter, settings);
  } catch (error) {
    return notify(`There can be no FIT file: ${(error as Error).message}.`);
  }
  pool.value = "";
  pool.onchange = () => {
    const pool_length = pool.value === "" ? null : parseLength(pool.value);
    draw(write(exporter, { ...settings, pool_length }), name);
  };
  find("pool-field").hidden = !file.warnings.some(
    ({ code }) => code === "pool" || code === "sport",
  );
  setText(find("fit-help"), help);
  draw(file, name);
  find<HTMLDialogElement>("fit").showModal();
}

function draw({ bytes, warnings }: FitFile, name: string): void {
  const lines = warnings.slice(0, MOST_WARNINGS).map(({ message }) => message);
  if (warnings.length > MOST_WARNINGS) lines.push(`and ${warnings.length - MOST_WARNINGS} more`);
  find("fit-warnings").replaceChildren(...lines.map((it) => make("li", "", it)));
  find("fit-differences").hidden = lines.length === 0;
  const stem = name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "workout";
  find("save-fit").onclick = () => download(new File([bytes], `${stem}.fit`));
}
