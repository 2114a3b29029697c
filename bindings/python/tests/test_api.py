"""What is particular to Python. The scenarios check what the engine does."""

import contextlib
import copy
import dataclasses
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import wodloop
from wodloop import EventKind, Input, Load, LoadUnit, Options, Report, Runtime, parse

DAY = """\
Strength
Back squat 5x3 @ 80%

Metcon
For time:
Rx: 30 Thrusters 95lb
Scaled: 30 Thrusters 65lb
"""


def started(script):
    run = Runtime(parse(script).program)
    run.handle(Input.Start(), 0)
    return run


def test_spans_and_columns_count_code_points():
    script = "🔥 Fran 🔥\n🔥 5 Dips, 2000000 Squats"
    with pytest.raises(wodloop.ParseError) as caught:
        parse(script)
    [error] = [it for it in caught.value.diagnostics if it.severity is wodloop.Severity.ERROR]
    assert (script[error.span], error.line, error.column) == ("2000000", 2, 11)
    assert str(caught.value).startswith("line 2")
    assert "Dips" in [script[it.span] for it in wodloop.highlight(script)]


def test_a_strict_script_has_days_and_refuses_english():
    text = "day [Mon]\n5 Dips\n\nday [Tue]\n// Rest\n\nday [Wed]\n400m Run\n"
    week = wodloop.parse_strict(text)
    assert week.format() == text
    assert str(week.day("wed").workout.program) == "400m Run\n"
    assert (week.day("2").workout, week.day("2").notes) == (None, ["Rest"])
    with pytest.raises(wodloop.ParseError):
        wodloop.parse_strict("3 rounds of\n5 dips")


def test_a_fix_is_applied_in_code_points():
    text = "🔥 5 dips\n🔥 40 run"
    [minutes] = [it for it in parse(text).warnings[0].fixes if it.label == "It is minutes"]
    assert wodloop.apply_fix(text, minutes) == "🔥 5 dips\n🔥 40 min run"
    with pytest.raises(wodloop.WodloopError):
        wodloop.apply_fix("5 dips", minutes)


def test_a_vocabulary_reads_its_words_and_names_its_movements():
    zorp = wodloop.HostMovement(id="ex-17", spellings=["Zorp"])
    gym = wodloop.Vocabulary(keywords={"varv": "rounds"}, movements=[zorp])
    assert wodloop.parse_with("3 varv\n5 zorps", gym).format() == "(3)\n  5 zorps\n"
    assert (wodloop.look_up("zorps", gym).id, wodloop.look_up("zorps")) == ("ex-17", None)
    assert len(wodloop.known_movements(gym)) == len(wodloop.known_movements()) + 1


def test_a_day_has_sections_levels_and_plans():
    scaled = parse(DAY).level("scaled").program
    assert [it.label for it in scaled.sections()] == ["Strength", "Metcon"]
    options = Options(maxes={"back squat": wodloop.parse_load("100 kg")})
    assert "3 Back squat at 80kg" in scaled.section("strength").plan_text(options)
    assert scaled.plan().level.name == "Scaled"
    assert not scaled.has_same_work(parse(DAY).program)
    assert scaled.work_keys()[0] == parse(DAY).program.work_keys()[0]
    with pytest.raises(wodloop.NotFoundError) as caught:
        scaled.section("cool-down")
    assert caught.value.names == ["Strength", "Metcon"]


def test_records_and_variants_are_dataclasses():
    load = wodloop.parse_load("95lb")
    assert repr(load) == "Load(amount=95.0, unit=<LoadUnit.POUNDS: 'pounds'>)"
    assert load in {Load(amount=95, unit=LoadUnit.POUNDS), None}
    assert repr(Input.NextFor(3)) == "Input.NextFor(step=3)"
    kinds = [it.kind for it in started("5 Dips, 5 Squats").handle(Input.Next(), 1).events]
    assert [it.step for it in kinds if isinstance(it, EventKind.StepStarted)] == [2]


def test_a_long_sleep_can_be_read_in_part():
    run = started("EMOM 100\n5 Burpees")
    outcome = run.handle(Input.Tick(), 7_000_000, max_events=2)
    assert (len(outcome.events), outcome.omitted > 100) == (2, True)
    assert (run.step_count(), run.record_count()) == (100, 100)
    assert [it.number for it in run.steps(start=98)] == [99, 100]
    assert [it.id for it in run.records(1, 3)] == [2, 3]


def test_a_run_moves_to_another_clock():
    run = Runtime.restore_after(started("10:00 AMRAP 5 Dips").save(), now=500_000, away=60_000)
    run.handle(Input.Tick(), 500_000)
    assert run.view().clock == "9:00"
    assert [run.follow_clock(500_000, 7), run.follow_clock(900_000, 7)] == [False, True]


def test_typed_scores_are_entered_cleared_and_compared():
    run = started("20:00 AMRAP 5 Pullups, 10 Pushups")
    old, new = run.program().score("12+7").score, run.enter_score("13+0").score
    assert (wodloop.rank(new, old), wodloop.rank(old, old)) == (-1, 0)
    assert (run.clear_score(), run.clear_score()) == (True, False)


BAD_CALLS = [
    (lambda run: run.handle(Input.Next(), -1), wodloop.InvalidArgumentError, "now"),
    (lambda run: run.handle(Input.Next(), 1.5), TypeError, "integer"),
    (lambda run: run.handle(Input.Next(), 2**64), ValueError, "out of range"),
    (lambda run: run.handle("next", 1), TypeError, "expected Input, not str"),
    (lambda run: Runtime(run.program(), None), TypeError, "expected Options"),
    (lambda run: run.program().plan(Options(division="women")), TypeError, "expected Division"),
    (lambda run: run.program().plan(Options(choices=iter([1]))), TypeError, "expected list"),
    (lambda run: wodloop.places([run.program().score("4:10")]), TypeError, "expected Score"),
    (
        lambda run: wodloop.Parsed(program=run, warnings=[], levels=[]).score("4:10"),
        TypeError,
        "Program",
    ),
    (lambda run: run.handle(Input.Report(Report(reps=-1)), 1), wodloop.WodloopError, "reps"),
    (lambda run: run.cues(-1), wodloop.InvalidArgumentError, "limit"),
    (lambda run: run.enter_score("soon"), wodloop.ScoreError, "score"),
    (lambda run: Runtime.restore(run.save()[:-9]), wodloop.RestoreError, "cannot be opened"),
    (lambda run: Runtime.restore("[" * 100_000), wodloop.RestoreError, "cannot be opened"),
    (lambda run: Runtime("5 Dips"), TypeError, "Program"),
    (lambda run: parse("5 Dips\n" * 200_000), wodloop.ParseError, "MiB"),
    (lambda run: parse("\ud800"), UnicodeError, "surrogate"),
    (lambda run: wodloop.parse_length("far"), wodloop.InvalidArgumentError, "length"),
    (
        lambda run: run.program().plan(
            Options(bodyweight=Load(amount=float("nan"), unit=LoadUnit.POUNDS))
        ),
        wodloop.InvalidArgumentError,
        "bodyweight.amount: an amount must be",
    ),
]


@pytest.mark.parametrize(("call", "exception", "words"), BAD_CALLS)
def test_bad_input_raises_and_changes_nothing(call, exception, words):
    run = started("5 Dips")
    saved = run.save()
    with pytest.raises(exception, match=words):
        call(run)
    assert run.save() == saved


def test_threads_share_a_run():
    run = started("(1000) Pullups, Pushups")
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: (run.handle(Input.Next(), 1), run.status()), range(800)))
    assert run.step_count() == 801


@pytest.mark.parametrize("twin_of", [copy.copy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_stands_alone(twin_of):
    run = started("5 Dips, 5 Squats")
    twin = twin_of(run)
    run.handle(Input.Next(), 1)
    program = twin_of(run.program())
    del run
    assert (twin.step_count(), twin.program()) == (1, program)
    assert twin_of(twin.view()) == twin.view()
    assert twin_of(Input.NextFor(2)) == Input.NextFor(2)
    assert twin_of(wodloop.NotFoundError("no such", ["Rx"])).names == ["Rx"]


def test_a_copy_of_a_subclass_stands_alone():
    class Named(Runtime):
        name = None

    run = Named(parse("5 Dips").program)
    run.name = "first"
    twin = copy.copy(run)
    twin.handle(Input.Start(), 0)
    assert (type(twin), twin.name, run.status()) == (Named, "first", wodloop.Status.READY)


def test_loads_and_totals_print():
    run = started("10 Thrusters 95lb, 400m Run")
    run.handle(Input.FinishPart(), 60_000)
    thrusters, running = run.totals()
    assert (thrusters.text, running.distance.text) == ("Thrusters: 10 reps, 950lb moved", "400m")
    assert wodloop.format_load(run.steps()[0].done[0].load) == "95lb"
    assert wodloop.format_length(wodloop.parse_length("0.5 mile")) == "0.5mi"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_run_is_freed_with_its_object():
    def pages():
        return int(Path("/proc/self/statm").read_text().split()[1])

    def sleep_through():
        run = started("EMOM 5000\n5 Burpees")
        run.handle(Input.Tick(), 10**9, max_events=0)
        with contextlib.suppress(UnicodeError):
            run.enter_score("\ud83d")

    sleep_through()
    before = pages()
    for _ in range(40):
        sleep_through()
    # Each of these runs holds over 100 pages.
    assert pages() - before < 500


def test_a_type_checker_sees_mistakes(tmp_path):
    mistakes = [
        "Runtime(program, options=3)",
        "Input.NextFor('1')",
        "Runtime(program).view().clok",
        "Runtime(program).view().step.text",
    ]
    lines = ["from wodloop import Input, Runtime, parse", "program = parse('').program", *mistakes]
    command = [sys.executable, "-m", "mypy", "--strict", "-c", "\n".join(lines)]
    report = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stdout
    assert f"Found {len(mistakes)} errors" in report


def test_fit_files_are_bytes():
    workout = parse("(3) cap 9:00\n  5 Dips").program.to_fit(
        settings=wodloop.FitSettings(name="Mo")
    )
    assert workout.bytes[8:12] == b".FIT" and b"Mo\0" in workout.bytes
    assert [warning.code for warning in workout.warnings] == ["cap"]

    run = started("5 Dips")
    run.handle(Input.Next(), 9000)
    assert [(span.start, span.end) for span in run.spans()] == [(0, 9000)]
    with pytest.raises(wodloop.FitError, match="date"):
        run.to_fit()
    dated = run.to_fit(wodloop.FitSettings(date=1_773_473_400_000, utc_offset_seconds=-3600))
    assert (dated.bytes[8:12], dated.warnings) == (b".FIT", [])


def test_a_line_is_found_in_its_text_and_corrected_by_its_path():
    text = "🔥 3 rounds\n21 thrusters 95 lb\n40 run"
    parsed = parse(text)
    path = parsed.warnings[0].path
    assert text[parsed.program.span(path)] == "40 run"
    assert parsed.program.plan().sections[0].lines[2].path == path
    mended = parsed.program.replace(path, parse("400m run").program).swap([0, 0], "Row")
    rested = mended.insert([0, 2], parse("1:00 Rest").program)
    assert str(rested) == "(3)\n  Row\n  400m run\n  1:00 Rest\n"
    assert str(rested.remove([0, 0]).statement([0, 0])) == "400m run\n"
    assert (rested.span(path), rested.warnings()) == (None, [])
    for nowhere in [[0, 3], [-1]]:
        with pytest.raises(wodloop.InvalidArgumentError):
            rested.remove(nowhere)


def test_a_program_is_stored_as_json_and_a_bad_one_has_its_faults():
    program = parse("(3) 10 Dips").program
    assert wodloop.parse_json(program.to_json()).program == program
    text = program.to_json().replace("Dips", "🔥").replace('{"exactly":10}', '"ten"')
    with pytest.raises(wodloop.ParseError) as caught:
        wodloop.parse_json(text)
    [fault] = caught.value.diagnostics
    assert (fault.path, text[fault.span]) == ([0, 0], '"ten"')


def test_a_translation_is_checked_against_its_text():
    text = "🔥 Thrice through, 9 min cap: ten burpees"
    translation = wodloop.Translation(text)
    assert translation.reply("(3) 10 burpees") is None
    assert "lacks this amount" in translation.prompt()
    assert translation.reply("(3) cap 9:00 10 burpees") == "(3) cap 9:00\n  10 burpees\n"
    with pytest.raises(wodloop.TranslationError) as caught:
        wodloop.Translation(text, tries=1).reply("(3) 10 burpees")
    assert caught.value.draft == "(3)\n  10 burpees\n"
    assert text[wodloop.compare(caught.value.draft, text).left_out[0].span] == "9 min"


def test_a_script_that_holds_itself_is_refused():
    parsed = parse("5 Dips")
    parsed.days.append(wodloop.ParsedDay(name="Mon", workout=parsed, notes=[]))
    with pytest.raises(ValueError, match="nested too deeply"):
        parsed.format()


def test_a_wrong_value_is_named_by_its_path():
    score = dataclasses.replace(parse("5 Dips").program.score("0:30").score, reps=None)
    with pytest.raises(TypeError, match="scores: reps: "):
        wodloop.places([score])
    for span in [(1, 3), slice(0, 6, 2)]:
        with pytest.raises(TypeError, match="span: expected a slice"):
            wodloop.apply_fix(
                "5 Dips", wodloop.Fix(label="", edits=[wodloop.Edit(span=span, text="")])
            )


def test_a_raised_error_is_pickled_whole():
    with pytest.raises(wodloop.ScoreError) as caught:
        parse("5 Dips").program.score("soon")
    assert vars(pickle.loads(pickle.dumps(caught.value))) == vars(caught.value) != {}


def test_a_run_can_be_read_while_python_shuts_down():
    lines = [
        "from wodloop import Runtime, parse",
        "class Last(Runtime): __del__ = lambda self: print(len(self.scores()))",
        "last = Last(parse('5 Dips').program)",
    ]
    assert subprocess.check_output([sys.executable, "-c", "\n".join(lines)], text=True) == "1\n"
