"""The command line's driver for table.py. Each time has that of starting the process in it."""

import os
import subprocess
import timeit
from pathlib import Path

WODLOOP = Path(__file__).parents[2] / "target/release/wodloop"


def report(size: str, feature: str, *arguments: str) -> None:
    def call() -> None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([WODLOOP, *arguments], check=True, cwd=os.environ["INPUTS"], **quiet)

    print(size, feature, min(timeit.repeat(call, number=1, repeat=7)) * 1e6)


for size in ["small", "large"]:
    workout, run = f"{size}.wod", f"{size}.json"
    scores = Path(os.environ["INPUTS"], f"{size}.scores").read_text().split()
    report(size, "parse", "check", workout)
    report(size, "print", "fmt", workout)
    report(size, "plan", "plan", workout, "--json")
    report(size, "typed", "score", workout, "--entry", scores[0])
    report(size, "places", "score", workout, "--entry", *scores)
    report(size, "save", "simulate", workout, "--pace", "20", "--save", run, "--force")
    report(size, "history", "show", run, "--json")
    report(size, "restore", "show", run)
    report(size, "export", "export", run, "-o", "run.fit", "--force", "--start", "2026-01-01")
