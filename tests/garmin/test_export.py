"""Garmin's decoder reads each file, and finds in it what the engine ran."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path

import pytest
from files import export, wodloop
from watch import KILOGRAMS, METERS, Watch

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").rglob("*.wod"))
GENERATED = Path(os.environ["GENERATED"]).read_text().split("\n")[:-1]

# With any other warning, or none, the watch must go through the engine's steps.
CHANGE_THE_STEPS = {"cap", "interrupt", "continues", "no-end", "proportion"}
CUT_SHORT = "start@0 next@3 pause@4 resume@60 next@70 next@70 next@200 abort@300"


def check(source, folder):
    """Checks both files of a workout, and says whether its steps could be compared."""
    messages, warnings = export(source, folder)
    steps = messages["workout_step_mesgs"]
    assert messages["file_id_mesgs"][0]["type"] == "workout"
    assert messages["workout_mesgs"][0]["num_valid_steps"] == len(steps)
    assert exercises(steps) == exercises(messages.get("exercise_title_mesgs", []))

    # The virtual athlete would go on with some of these for a week.
    is_cut_short = warnings & CHANGE_THE_STEPS and source.suffix == ".json"
    saved, inputs = folder / "run.json", ["--do", CUT_SHORT] if is_cut_short else ["--pace", "7"]
    run = json.loads(
        wodloop("simulate", source, *inputs, "--json", "--save", saved, "--force").stdout
    )
    check_activity(export(saved, folder, "--start", "2026-03-14T07:30Z")[0], run)
    if warnings & CHANGE_THE_STEPS:
        return False
    Watch(steps, run)
    return True


def exercises(messages):
    return {
        (it["exercise_category"], it["exercise_name"]) for it in messages if "exercise_name" in it
    }


def check_activity(messages, run):
    (session,), laps, sets = (messages[f"{it}_mesgs"] for it in ("session", "lap", "set"))
    assert messages["file_id_mesgs"][0]["type"] == "activity"
    assert len(messages["activity_mesgs"]) == 1 and messages["record_mesgs"]
    assert session["start_time"] == datetime(2026, 3, 14, 7, 30, tzinfo=UTC)
    assert session["total_timer_time"] * 1000 == pytest.approx(run["elapsed_ms"])

    assert [lap["message_index"] for lap in laps] == list(range(session["num_laps"]))
    starts = [0]
    for lap in laps:
        starts.append(starts[-1] + round(lap["total_timer_time"] * 1000))
    assert starts[-1] == run["elapsed_ms"]
    assert {it[end] for it in run["records"] for end in ("start_ms", "end_ms")} <= set(starts)

    done = [it for step in run["steps"] for it in step["done"] or [None]]
    assert [it["set_type"] for it in sets] == ["active" if it else "rest" for it in done]
    efforts = [it for step in run["steps"] for it in step["movements"] or [None]]
    for found, it, effort in zip(sets, done, efforts, strict=True):
        if it and effort["reps"] is not None:
            assert found.get("repetitions", 0) == it["reps"] * (2 if effort["each_side"] else 1)
        if it and it["load"] and it["load"]["unit"] in KILOGRAMS and not effort["assisted"]:
            kilograms = it["load"]["amount"] * KILOGRAMS[it["load"]["unit"]]
            assert kilograms > 4095 or found["weight"] == pytest.approx(kilograms, abs=0.04)

    totals = run["totals"]
    meters = sum(it["amount"] * METERS[it["unit"]] for all in totals if (it := all["distance"]))
    counts_reps = session["sport"] == "hiit" or session["sub_sport"] == "strength_training"
    reps = sum(it["reps"] for it in totals) if counts_reps else 0
    assert session.get("total_reps", 0) == session.get("total_cycles", 0) == reps
    assert meters > 4e7 or session.get("total_distance", 0) == pytest.approx(meters, 1e-3, 0.1)


@pytest.mark.parametrize("source", EXAMPLES, ids=lambda it: it.stem)
def test_an_example_and_its_run(source, tmp_path):
    cannot_be_compared = {"dt", "kalsu", "open-14.2", "open-19.2", "open-23.3"}
    assert check(source, tmp_path) == (source.stem not in cannot_be_compared)


def test_generated_programs_and_their_runs(tmp_path):
    source, compared = tmp_path / "program.json", 0
    for program in GENERATED:
        source.write_text(program)
        try:
            compared += check(source, tmp_path)
        except (AssertionError, IndexError) as failure:
            failure.add_note(wodloop("fmt", source).stdout)
            raise
    print(f"compared {compared} of {len(GENERATED)}")
    assert compared > len(GENERATED) * 0.6
