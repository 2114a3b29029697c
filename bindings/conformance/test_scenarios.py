"""Runs the files in spec/scenarios. spec/README.md describes their format."""

import tomllib
from pathlib import Path

import pytest

SCENARIOS = {
    f"{path.name}: {name}": scenario
    for path in sorted((Path(__file__).parents[2] / "spec/scenarios").glob("*.toml"))
    for name, scenario in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def seconds(millis):
    return "" if millis is None else f"{millis / 1000:.10g}"


def stretch(entry, text, ending):
    mark = f" {ending}" if ending in ("cut", "interrupted") else ""
    return f"{seconds(entry['start_ms'])}-{seconds(entry['end_ms'])} {text}{mark}"


def observe(call, events):
    seen = call("observe")
    blocks = seen["view"]["blocks"]
    states = [block["loop_state"] for block in blocks if block["loop_state"]]
    return seen | {
        "work": [step["text"] for step in seen["steps"]],
        "timeline": [stretch(it, it["text"], it["ended"]) for it in seen["steps"]],
        "rounds": [stretch(it, it["label"], it["status"]) for it in seen["records"]],
        "loops": [[it["index"], it["position"], it["rounds"]] for it in states],
        "context": blocks[-1]["context"] if blocks else None,
        "cues": [f"{seconds(cue['at_ms'])} {cue['kind']}" for cue in seen["cues"]],
        "spoken": [cue["words"] for cue in seen["cues"][:6]],
        "questions": [it for it in seen["questions"] if not it["optional"]],
        "events": events,
        "round_events": [it for it in events if it["name"].startswith("rounds:")],
        "timer_events": [it for it in events if it["name"].startswith("timer:")],
        "cue_events": [it for it in events if it["name"] == "cue"],
    }


def as_input(action):
    [(name, held)] = [(action, None)] if isinstance(action, str) else action.items()
    field = {"next_for": "step", "extend": "by_ms"}.get(name)
    return {"input": name, "held": {field: held} if field else held}


def act(call, action, now):
    fields = {action: None} if isinstance(action, str) else action
    if "answer" in fields:
        return call("answer", text=fields["answer"], position=fields.get("question", 1) - 1)
    if "enter" in fields:
        return call("enter", text=fields["enter"], part=fields.get("part"))
    if "reopen" in fields:
        return call("reopen", now=now)
    if "merge" in fields:
        shared = as_input(fields["merge"])
        return call("merge", **shared, id=fields["id"], at=fields["at"] * 1000, now=now)
    return call("handle", **as_input(action), now=now)


def leaderboard(call, scenario):
    terms = {"part": scenario.get("part"), "options": scenario.get("options", {})}
    typed = [call("score", text=text, **terms) for text in scenario.get("entries", [])]
    ranked = call("places")
    return {
        "typed": [it | it.get("score", {}) for it in typed],
        "places": "refused" if "incomparable" in ranked else ranked["places"],
    }


def assert_matches(want, got, path):
    if isinstance(want, list):
        assert len(got) == len(want), f"{path}: {got}"
        for position, pair in enumerate(zip(want, got, strict=True)):
            assert_matches(*pair, f"{path}.{position}")
    elif isinstance(want, dict):
        for key, value in want.items():
            assert_matches(value, got[key], f"{path}.{key}")
    elif isinstance(got, dict):
        assert got.get("name", got.get("text")) == want, path
    else:
        assert ("none" if got is None else got) == want, path


def test_there_are_scenarios():
    assert SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_scenario(call, scenario):
    parsed = call("parse", text=scenario["script"])
    assert set(parsed["warnings"]) == set(scenario.get("warnings", []))
    assert parsed["reads_back"]
    call("create", options=scenario.get("options", {}))
    all_events = []
    for time, action, *expected in scenario.get("play", []):
        outcome = {"ignored": None, "refused": None, "events": []}
        outcome |= act(call, action, round(time * 1000))
        assert call("restore", **call("save")) == {}
        want = {"ignored": "none", "refused": "none"} | dict(*expected)
        assert_matches(want, outcome | observe(call, outcome["events"]), f"at {time}")
        all_events += outcome["events"]
    seen = observe(call, all_events) | leaderboard(call, scenario)
    assert_matches(scenario.get("expect", {}), seen, "expect")
