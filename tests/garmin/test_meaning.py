"""Garmin's decoder finds in a file what the coach or the athlete wrote."""

import pytest
from files import export, wodloop


@pytest.fixture
def workout(tmp_path):
    def write(text, *flags):
        (tmp_path / "in.wod").write_text(text)
        messages, warnings = export(tmp_path / "in.wod", tmp_path, *flags)
        return messages["workout_mesgs"][0], messages["workout_step_mesgs"], warnings

    return write


@pytest.fixture
def activity(tmp_path):
    def write(text, inputs):
        saved = tmp_path / "run.json"
        wodloop("simulate", "-e", text, "--do", inputs, "--save", saved, "--force")
        messages, warnings = export(saved, tmp_path, "--start", "2026-03-14T07:30Z")
        return messages["session_mesgs"][0], messages["set_mesgs"], warnings

    return write


def test_a_send_off_keeps_its_distance_and_its_stroke(workout):
    header, (swim, rest, repeat), warnings = workout("8 x 100yd freestyle on 1:45")
    assert (swim["duration_distance"], swim["target_stroke_type"]) == (91.44, "freestyle")
    assert (rest["duration_type"], rest["duration_time"]) == ("repetition_time", 105)
    assert (rest["intensity"], repeat["duration_step"], repeat["repeat_steps"]) == ("rest", 0, 8)
    assert (header["pool_length"], header["pool_length_unit"]) == (22.86, "statute")
    assert warnings == {"pool"}


def test_a_pool_is_given_and_makes_a_swim_of_bare_distances(workout):
    header, steps, warnings = workout(
        "4x50 back on :55\n100 fly drill\n20 push-ups", "--pool", "50m"
    )
    assert (header["sport"], header["pool_length"], warnings) == ("swimming", 50, set())
    strokes = [it["target_stroke_type"] for it in steps if it["duration_type"] == "distance"]
    assert strokes == ["backstroke", "drill"]


@pytest.mark.parametrize(
    ("text", "kind", "low", "high"),
    [
        ("Bike 20 min at 88-94% FTP", "power", 88, 94),
        ("Bike 20 min at 100% FTP", "power", 95, 105),
        ("Bike 20 min at 200 watts", "power", 1190, 1210),
        ("Bike 20 min over 200 watts", "power", 1200, 1600),
        ("Run 20 min at 70-80% max HR", "heart_rate", 70, 80),
        ("Run 20 min at 100% max HR", "heart_rate", 97, 100),
        ("Run 30 min under 150 bpm", "heart_rate", 115, 250),
        ("Run 30 min <150 bpm", "heart_rate", 115, 250),
        ("Run 30 min ≤ 150 bpm", "heart_rate", 115, 250),
        ("Run 30 min 160+ bpm", "heart_rate", 260, 354),
        ("Bike 5 min >300W", "power", 1300, 1900),
        ("Run 5k no faster than 5:00/km", "speed", 333, 3333),
        ("Run 5k at 5:00/km or faster", "speed", 3333, 9999),
        ("Run 5k @ 5:00/km", "speed", 3250, 3416),
        ("Run 5k @ under 5:00/km pace", "speed", 3333, 9999),
        ("Run 30 min at 9-12 km/h", "speed", 2500, 3333),
        ("Run 30 min at 6-7 mph", "speed", 2682, 3129),
        ("Run 30 min @ 170-180 spm", "cadence", 85, 90),
        ("Run 30 min @ 85-90 rpm", "cadence", 85, 90),
        ("Bike 5 min @ 120-130 rpm", "cadence", 120, 130),
    ],
)
def test_a_target_is_a_band(workout, text, kind, low, high):
    _, (step,), warnings = workout(text)
    band = (step["custom_target_value_low"], step["custom_target_value_high"])
    assert (step["target_type"], step["target_value"], band) == (kind, 0, (low, high))
    assert warnings == set()


@pytest.mark.parametrize(
    ("text", "field", "zone"),
    [
        ("Bike 20 min power zone 3", "target_power_zone", 3),
        ("Bike 1 min zone 6 power", "target_power_zone", 6),
        ("Run 20 min zone 2 HR", "target_hr_zone", 2),
    ],
)
def test_a_zone_is_of_what_it_names(workout, text, field, zone):
    _, (step,), warnings = workout(text)
    assert (step[field], warnings) == (zone, set())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Run 30-40 min", "30-40 min"),
        ("3-5 rounds: 10 burpees", "3-5 rounds"),
        ("5x5 back squat, rest 2-3 min", "rest 2-3 min"),
    ],
)
def test_a_range_has_a_warning_and_is_shown(workout, text, words):
    _, steps, warnings = workout(text)
    assert warnings == {"range"}
    assert words in steps[0]["notes"]


def test_a_name_that_is_cut_has_a_warning(activity):
    assert activity(f"5 `{'a' * 300}`", "start@0 next@9")[2] == {"text"}


def test_a_typed_time_is_the_activitys(activity):
    session, (run,), warnings = activity("5k run", "start@0 next@5 score=22:10@9")
    times = (session["total_timer_time"], session["total_elapsed_time"], run["duration"])
    assert (times, session["total_distance"], warnings) == ((1330,) * 3, 5000, set())


@pytest.mark.parametrize(
    ("score", "weights"),
    [("100kg,110kg,120kg", [100, 110, 120]), ("120kg", [None, None, 120])],
)
def test_typed_loads_are_the_sets(activity, score, weights):
    inputs = f"start@0 next@30 next@60 next@90 score={score}@99"
    _, sets, _ = activity("3x5 back squat", inputs)
    assert [it.get("weight") for it in sets] == weights
    assert [(it["repetitions"], it["duration"]) for it in sets] == [(5, 30)] * 3


@pytest.mark.parametrize(
    ("text", "sport"),
    [("3 rounds for time: 10 burpees", "hiit"), ("3x10 push-ups", "strength_training")],
)
def test_reps_are_read_as_reps(activity, text, sport):
    session, _, _ = activity(text, "start@0 next@30 next@60 next@90")
    assert (session["sub_sport"], session["total_reps"]) == (sport, 30)
