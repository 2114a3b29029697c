"""A saved run passes between a binding and the command line, in both directions."""

import json
import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = "5:00 AMRAP 5 Thrusters 95/65lb, 200m Run"
FIXTURES = sorted((Path(__file__).parents[2] / "tests/fixtures").glob("run-*.json"))


def wodloop(*arguments):
    command = [os.environ["WODLOOP"], *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def assert_same_run(seen, printed):
    assert printed["steps"]
    for key in ("status", "steps", "records", "scores"):
        assert seen[key] == printed[key]


def test_the_command_line_opens_a_run_of_the_binding(call, tmp_path):
    call("parse", text=SCRIPT)
    call("create", options={"division": "women"})
    for now, name, held in [(0, "start", None), (9, "next", None), (20, "report", {"reps": 4})]:
        assert call("handle", input=name, held=held, now=now * 1000)["ignored"] is None
    path = tmp_path / "run.json"
    path.write_text(call("save")["saved"], encoding="utf-8")
    assert_same_run(call("observe"), wodloop("show", path))


def test_the_binding_carries_on_with_a_run_of_the_command_line(call, tmp_path):
    path = tmp_path / "run.json"
    inputs = "start@0 load=42.5kg@5 next@9 metric:pulse=150.5@12"
    wodloop("simulate", "-e", SCRIPT, "--do", inputs, "--save", path)
    call("restore", saved=path.read_text(encoding="utf-8"))
    call("handle", input="tick", now=400_000)
    assert_same_run(
        call("observe"), wodloop("simulate", "-e", SCRIPT, "--do", f"{inputs} tick@400")
    )


def test_the_default_options_are_the_engines(call, tmp_path):
    wodloop("simulate", "-e", SCRIPT, "--save", tmp_path / "run.json")
    call("parse", text=SCRIPT)
    call("create", options={})
    theirs = json.loads((tmp_path / "run.json").read_bytes())
    assert json.loads(call("save")["saved"])["options"] == theirs["options"]


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_a_run_of_each_format_version_opens(call, path):
    call("restore", saved=path.read_text(encoding="utf-8"))
    assert_same_run(call("observe"), wodloop("show", path))
