"""The example adapters pass, and `conform` finds and shrinks each fault that is planted in one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "conform"
ENGINE = EXAMPLES / "engine.py"

# Each fault is the text of the engine that it changes, and what takes the place of that.
FAULTS = {
    "children do not loop": {"if loop.rounds < loop.total_rounds:": "if False:"},
    "the first child waits for a press": {
        'self.begin(inner["body"][0])': "self.loops[-1].position = -1",
        'if self.steps[-1]["end_ms"] is None:': 'if self.steps and not self.steps[-1]["end_ms"]:',
        'and run.steps[-1]["end_ms"] is None:': "and run.loops:",
    },
    "reps are not inherited": {"return inherited[-1] if": "return None if"},
    "a fixed loop has a round too many": {
        'repeat.get("rounds") or': 'repeat.get("rounds", -1) + 1 or'
    },
    "a scheme loses its last round": {"len(self.scheme) or": "len(self.scheme[1:]) or"},
    "a press on the bell is in time": {
        'run.catch_up(event["at_ms"])': 'run.catch_up(event["at_ms"] - 1);'
        ' run.now = event["at_ms"]',
        "states.append(": 'run.catch_up(event["at_ms"]); states.append(',
    },
    "a sleep through several intervals counts as one": {
        "self.ring_bell(loop)\n": "self.ring_bell(loop)\n"
        "                while loop.interval_ms and loop.bell <= at_ms:\n"
        "                    loop.bell += loop.interval_ms\n"
    },
    "a nested loop runs once more": {
        'self.begin(inner["body"][0])': 'self.loops[-1].total_rounds += "rounds" in inner["repeat"]'
        ' and len(self.loops) > 1; self.begin(inner["body"][0])'
    },
    "an interval that is finished late costs a round": {
        "loop.bell += loop.interval_ms\n": "loop.bell += loop.interval_ms\n"
        '            loop.rounds += self.steps[-1]["end_ms"] == self.now\n'
    },
    "an interval does not wait for its bell": {"elif not loop.interval_ms:": "else:"},
    "a step begins on the bell that ends its loop": {"loop.bell <= self.now": "False"},
    "a countdown outlives its step": {
        "        self.countdown_end = inf\n\n": "        if self.now == self.countdown_end:\n"
        "            self.countdown_end = inf\n\n"
    },
    "no loop has more than five rounds": {
        "loop.rounds < loop.total_rounds": "loop.rounds < min(5, loop.total_rounds)"
    },
    "an interval lasts at most 20 seconds": {
        'intervals.get("every")': 'min(intervals.get("every", 0), 20_000)'
    },
    "an AMRAP's length has 16 bits": {
        'repeat.get("amrap", inf)': 'repeat.get("amrap", 0) % 65536 or inf'
    },
    "a bell rings a millisecond early": {
        'run.catch_up(event["at_ms"])': 'run.catch_up(event["at_ms"] + 1); run.now = event["at_ms"]'
    },
    "the outer of two schemes wins": {"inherited[-1]": "inherited[0]"},
    "reps do not pass through an inner loop": {
        "in self.loops if loop.scheme": "in self.loops[-1:] if loop.scheme"
    },
    "a timed step inherits reps": {' and not movement.get("timer")': ""},
    "only the first of a joined step inherits reps": {
        "self.reps_of(each)}": "self.reps_of(each)"
        ' if each is movements[0] or each["reps"] else None}'
    },
}


def conform(*arguments):
    command = [os.environ["WODLOOP"], "conform", "--seed", os.environ.get("SEED", "0"), *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("profile", "command"),
    [
        ("loops", [sys.executable, ENGINE]),
        *[(profile, ["node", EXAMPLES / "npm.mjs"]) for profile in ("loops", "clock", "all")],
    ],
)
def test_an_adapter_agrees(profile, command):
    cases = os.environ.get("CASES", "2000")
    run = conform("--profile", profile, "--cases", cases, "--", *command)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    assert run.stdout.startswith(f"All {cases} cases")


def planted(changes, folder):
    source = ENGINE.read_text()
    for right, wrong in changes.items():
        assert source.count(right) == 1, right
        source = source.replace(right, wrong)
    (folder / "engine.py").write_text(source)
    return [sys.executable, folder / "engine.py"]


@pytest.mark.parametrize("replies", [{}, {', "loops": states': ""}], ids=["loops", "only steps"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_and_shrunk(fault, replies, tmp_path):
    saved = tmp_path / "case.json"
    run = conform("--save", saved, "--", *planted(FAULTS[fault] | replies, tmp_path))
    assert (run.returncode, run.stderr) == (1, ""), run.stdout
    assert "\ndifference: steps" in run.stdout or "\ndifference: loops" in run.stdout
    case = json.loads(saved.read_text())
    assert len(case["script"].splitlines()) <= 5 and len(case["inputs"]) <= 6, run.stdout


def test_the_readme_shows_a_real_failure(tmp_path):
    engine = planted(FAULTS["a sleep through several intervals counts as one"], tmp_path)
    run = subprocess.run([os.environ["WODLOOP"], "conform", "--", *engine], capture_output=True)
    assert run.stdout and run.stdout.decode() in (EXAMPLES.parents[1] / "README.md").read_text()
