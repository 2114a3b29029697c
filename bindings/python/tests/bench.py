"""Python's driver for benches/interfaces/table.py."""

import os
import time
from pathlib import Path

from wodloop import Input, Runtime, SharedInput, Status, parse, places

START, PACE = 1_800_000_000_000, 20_000


def features(size):
    def report(feature, work, units=1):
        times = []
        while len(times) < 3 or sum(times) < 0.3:
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        print(size, feature, min(times) * 1e6 / units)

    def play(send):
        own = Runtime(program)
        for number in range(presses):
            send(own, number, START + number * PACE)

    def press(run, _, now):
        return run.handle(Input.Next(), now)

    def screen(run, _, now):
        return run.handle(Input.Next(), now), run.view(), run.board()

    def merge(run, number, now):
        return run.merge(SharedInput(id=number, at_ms=now, input=Input.Next()), now)

    text = Path(os.environ["INPUTS"], f"{size}.wod").read_text()
    typed = Path(os.environ["INPUTS"], f"{size}.scores").read_text().split()
    program, presses = parse(text).program, 0
    run = Runtime(program)
    while run.status() is not Status.FINISHED:
        press(run, presses, START + presses * PACE)
        presses += 1
    saved, scores = run.save(), [program.score(it).score for it in typed]

    report("parse", lambda: parse(text))
    report("print", lambda: str(program))
    report("plan", program.plan)
    report("press", lambda: play(press), presses)
    report("screen", lambda: play(screen), presses)
    report("questions", run.questions)
    report("scores", run.scores)
    report("typed", lambda: program.score(typed[0]))
    report("places", lambda: places(scores))
    report("history", lambda: (run.steps(), run.records()))
    report("save", run.save)
    report("restore", lambda: Runtime.restore(saved))
    report("merge", lambda: play(merge), presses)
    report("export", run.to_fit)


features("small")
features("large")
