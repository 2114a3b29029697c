// Which day, level and division will run, and the line above Start that says so.

import type { Division, Options, Plan } from "wodloop/init";
import { plan } from "wodloop/init";
import { optionsFor } from "../../state/athlete";
import { changeAthlete, pickDay } from "../../state/editing";
import { notifyBriefly, type State } from "../../state/store";
import { capitalised, length } from "../../words";
import { drawToggles, find, setText } from "../dom";

const DIVISIONS: Division[] = ["men", "women"];
const DIVISION_NAMES = ["Men", "Women"];

export function setUpPicks(): void {
  find("summary").onclick = () => {
    const doubt = find("planned").querySelector(".message");
    (doubt ?? find("planned")).scrollIntoView({ block: doubt ? "center" : "start" });
  };
}

export function drawPicks(state: State, planned: Plan | null): void {
  const { days, picked, program, diagnostics } = state.day;
  const dayNames = days.map(({ name }) => name);
  drawToggles(find("days"), dayNames, picked ? days.indexOf(picked) : -1, (position) => {
    const { workout, is_unread, name } = days[position] ?? {};
    if (workout) pickDay(position);
    else
      notifyBriefly(is_unread ? `No workout could be read for ${name}.` : `${name} is a rest day.`);
  });
  for (const [position, day] of days.entries())
    find("days").children[position]?.classList.toggle("rest-day", day.workout === null);

  const levels = state.day.levels.length > 1 ? state.day.levels : [];
  const level = program?.level?.name ?? "";
  drawToggles(find("levels"), levels, levels.indexOf(level), (position) =>
    changeAthlete({ level: levels[position] }),
  );

  const division = planned && divisionOf(state, planned);
  drawToggles(find("divisions"), division === null ? [] : DIVISION_NAMES, division ?? -1, (at) =>
    changeAthlete({ division: DIVISIONS[at] }),
  );

  const who = division !== null && (DIVISION_NAMES[division] ?? "Each pair’s first amount");
  const facts = [picked?.name, level, who, planned && length(planned.duration)].filter(Boolean);
  setText(find("summary-text"), capitalised(facts.join(" · ")));
  const doubts = diagnostics.length;
  setText(find("summary-doubts"), doubts > 0 ? `${doubts} to check` : "");
  find("summary").hidden = planned === null;
}

/** The position of the division that `planned` is of: -1 for a mix, and null if both are alike. */
function divisionOf({ day: { program }, athlete }: State, planned: Plan): number | null {
  if (program === null) return null;
  const options = (division: Division): Options => ({ ...optionsFor(program, athlete), division });
  const texts = DIVISIONS.map((it) => JSON.stringify(plan(program, options(it)).sections));
  return texts[0] === texts[1] ? null : texts.indexOf(JSON.stringify(planned.sections));
}
