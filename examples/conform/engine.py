"""A workout engine for the `loops` profile, written from the specification alone.

Test it with `wodloop conform -- python3 examples/conform/engine.py`.
"""

import json
import sys
from math import inf
from typing import Any

Json = dict[str, Any]


class Loop:
    def __init__(self, repeat: Json, body: list[Json], now: float) -> None:
        intervals = repeat.get("intervals", {})
        self.body = body
        self.scheme: list[int] = repeat.get("scheme", [])
        self.total_rounds = len(self.scheme) or repeat.get("rounds") or intervals.get("count", inf)
        self.interval_ms: int | None = intervals.get("every")
        # A loop's bell is the time at which its current interval or its AMRAP is up.
        self.bell: float = now + (self.interval_ms or repeat.get("amrap", inf))
        self.rounds = 0
        self.position = 0

    def state(self) -> list[int]:
        return [self.rounds * len(self.body) + self.position, self.position, self.rounds]


class Run:
    def __init__(self, workout: Json) -> None:
        self.now: float = 0
        self.steps: list[Json] = []
        self.loops: list[Loop] = []  # The running loops, outermost first.
        self.countdown_end = inf
        self.begin(workout)  # In this profile, the first input is always `start` at 0.

    def catch_up(self, at_ms: int) -> None:
        """Fire every deadline that is due, each at its own time, the innermost first in a tie."""
        while self.loops:
            loop = min(reversed(self.loops), key=lambda loop: loop.bell)
            self.now = min(self.countdown_end, loop.bell, at_ms)
            if self.now == self.countdown_end:
                self.close_step()
                self.next_child()
            elif self.now == loop.bell:
                self.ring_bell(loop)
            else:
                break

    def ring_bell(self, loop: Loop) -> None:
        # A bell cuts all the work inside its loop: the open step and any inner loops.
        self.close_step()
        del self.loops[self.loops.index(loop) + 1 :]
        if loop.interval_ms:
            loop.bell += loop.interval_ms
            self.next_round(loop)
        else:
            self.end_loop()

    def begin(self, statement: Json) -> None:
        # Nothing starts inside a loop whose time is up, even if its bell has yet to ring.
        if any(loop.bell <= self.now for loop in self.loops):
            return
        if inner := statement.get("loop"):
            # A loop starts its first child at once, with no press.
            self.loops.append(Loop(inner["repeat"], inner["body"], self.now))
            self.begin(inner["body"][0])
        else:
            movements = statement["work"]["movements"]
            shown = [{"name": each["name"], "reps": self.reps_of(each)} for each in movements]
            self.steps.append({"start_ms": self.now, "end_ms": None, "movements": shown})
            if timer := movements[0].get("timer"):
                self.countdown_end = self.now + timer["countdown"]

    def reps_of(self, movement: Json) -> int | None:
        """The nearest scheme hands down its reps to a movement that has no reps and no timer."""
        if movement.get("reps"):
            return int(movement["reps"]["exactly"])
        inherited = [loop.scheme[loop.rounds] for loop in self.loops if loop.scheme]
        return inherited[-1] if inherited and not movement.get("timer") else None

    def close_step(self) -> None:
        if self.steps[-1]["end_ms"] is None:
            self.steps[-1]["end_ms"] = self.now
        self.countdown_end = inf

    def next_child(self) -> None:
        """Move the innermost loop on. After its last child, an interval waits for the bell."""
        loop = self.loops[-1]
        if loop.position + 1 < len(loop.body):
            loop.position += 1
            self.begin(loop.body[loop.position])
        elif not loop.interval_ms:
            self.next_round(loop)

    def next_round(self, loop: Loop) -> None:
        """Go round again from the first child, or end the loop after its last round."""
        loop.rounds += 1
        loop.position = 0
        if loop.rounds < loop.total_rounds:
            self.begin(loop.body[0])
        else:
            self.end_loop()

    def end_loop(self) -> None:
        self.loops.pop()
        if self.loops:
            self.next_child()


def play(case: Json) -> Json:
    run = Run(case["program"]["statements"][0])
    states = []
    for event in case["inputs"]:
        # Deadlines fire before the input applies, so a press exactly on a bell is late.
        run.catch_up(event["at_ms"])
        if event["input"] == "next" and run.steps[-1]["end_ms"] is None:
            run.close_step()
            run.next_child()
        states.append([loop.state() for loop in run.loops])
    return {"steps": run.steps, "loops": states}


for line in sys.stdin:
    try:
        reply = play(json.loads(line))
    except Exception as error:
        reply = {"steps": [], "error": repr(error)}
    print(json.dumps(reply), flush=True)
