"""A stand-in for a watch, which goes through decoded steps beside a run of the engine."""

from collections import deque
from dataclasses import dataclass

METERS = {"m": 1, "km": 1000, "mi": 1609.344, "ft": 0.3048, "yd": 0.9144}
KILOGRAMS = {"kg": 1, "lb": 0.45359237, "pood": 16}
FOREVER = float("inf")


@dataclass
class Ran:
    """One movement that the engine ran, or a rest, which has no effort."""

    start: int
    end: int
    effort: dict | None
    was_cut: bool


def ran(run):
    """Joined movements are steps of their own on a watch, and the last takes all the time."""
    for step in run["steps"]:
        efforts = step["movements"] or [None]
        for number, effort in enumerate(efforts, 1):
            end = step["end_ms"] if number == len(efforts) else step["start_ms"]
            yield Ran(step["start_ms"], end, effort, step["ended"] == "cut")


def nest(steps):
    """Puts the body of each repeat inside it."""
    items = []
    for index, step in enumerate(steps):
        assert step["message_index"] == index
        first, body = index, None
        if step["duration_type"].startswith("repeat"):
            first = step["duration_value"]
            at = [item[0] for item in items].index(first)
            items, body = items[:at], items[at:]
        items.append((first, step, body))
    return items


class Watch:
    def __init__(self, steps, run):
        self.now, self.left = 0, deque(ran(run))
        self.play(nest(steps), FOREVER)
        assert not self.left, "the engine ran more"
        assert self.now == run["elapsed_ms"]

    def play(self, items, bell):
        for _, step, body in items:
            if self.now >= bell:
                return
            match step["duration_type"]:
                case "repeat_until_steps_cmplt":
                    for _ in range(step["target_value"]):
                        self.play(body, bell)
                case "repeat_until_time":
                    own = min(bell, self.now + step["target_value"])
                    while self.now < own:
                        self.play(body, own)
                case "time":
                    self.timed(step, min(bell, self.now + step["duration_value"]))
                case "repetition_time":
                    self.now = min(bell, self.started + step["duration_value"])
                case _:
                    self.untimed(step)

    def timed(self, step, end):
        """It stands for all that the engine began meanwhile, and must show it."""
        inside = []
        while self.left and self.left[0].start < end:
            inside.append(self.left.popleft())
        assert all(self.now <= it.start and it.end <= end for it in inside)
        work = [it.effort for it in inside if it.effort]
        assert not work or step["intensity"] != "rest"
        assert inside or step["intensity"] == "rest"
        for effort in work:
            shows(step, effort)
        self.now = end

    def untimed(self, step):
        it = self.left.popleft()
        assert it.start == self.now
        assert (it.effort is None) == (step["intensity"] == "rest")
        if it.effort:
            shows(step, it.effort)
            ends_as(step, it.effort)
            weighs(step, it.effort)
        self.started, self.now = it.start, it.end


def shows(step, effort):
    text = step["wkt_step_name"]
    if len(text.encode()) < 190:
        assert effort["name"] in text
        assert all(str(effort[it] or "") in text for it in ("reps", "calories"))


def ends_as(step, effort):
    reps, distance, value = effort["reps"], effort["distance"], step.get("duration_value")
    sides = 2 if effort["each_side"] else 1
    match step["duration_type"]:
        case "reps":
            assert value == reps * sides
        case "calories":
            assert value == effort["calories"] * sides
        case "distance":
            meters = distance["amount"] * METERS[distance["unit"]] * (1 if reps is None else reps)
            assert abs(value - meters * sides * 100) <= 0.51
        case kind:
            assert kind == "open"
            is_far = distance and distance["amount"] * METERS[distance["unit"]] * (reps or 1) > 4e7
            amounts = (reps, distance, effort["calories"])
            assert "?" in effort["text"] or is_far or amounts == (None, None, None)


def weighs(step, effort):
    load = effort["load"] or {"amount": 0, "unit": None}
    kilograms = load["amount"] * KILOGRAMS.get(load["unit"], 0)
    if load["unit"] in KILOGRAMS and kilograms < 655 and not effort["assisted"]:
        assert abs(step["exercise_weight"] - kilograms) < 0.006
    elif kilograms == 0 or kilograms > 656:
        assert "exercise_weight" not in step
