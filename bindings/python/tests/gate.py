"""Counts the instructions inside the native library, which Kotlin and Swift share, under valgrind.

The ceilings are for the dev profile, as a release build would add minutes to every check.
"""

import re
import subprocess
import sys
import tempfile

from wodloop import Input, Runtime, parse

CALLS = 100
CEILINGS = {"method_runtime_handle": 23_097, "method_runtime_view": 173_066, "func_parse": 766_454}


def work():
    run = Runtime(parse("(1000) Thrusters 95lb, Pullups").program)
    run.handle(Input.Start(), 0)
    for press in range(1, CALLS):
        assert run.handle(Input.NextFor(press), press * 1000).ignored is None
        run.view()
        parse("(21-15-9) Thrusters 95lb, Pullups")
    run.view()


def profile():
    """What each function cost, with all that it called."""
    with tempfile.NamedTemporaryFile() as counts:
        valgrind = [
            "valgrind",
            "--quiet",
            "--tool=callgrind",
            f"--callgrind-out-file={counts.name}",
        ]
        subprocess.run([*valgrind, sys.executable, __file__, "--work"], check=True)
        annotate = ["callgrind_annotate", "--inclusive=yes", "--auto=no", "--threshold=100"]
        return subprocess.check_output([*annotate, counts.name], text=True)


def count(function, report):
    line = re.search(rf"^ *([\d,]+) .*_native_fn_{function}::\{{\{{closure", report, re.MULTILINE)
    return int(line[1].replace(",", "")) // CALLS


if "--work" in sys.argv:
    work()
else:
    report = profile()
    figures = {function: count(function, report) for function in CEILINGS}
    failed = [function for function, it in figures.items() if not 0 < it <= CEILINGS[function]]
    for function, figure in figures.items():
        verdict = "above its ceiling of" if function in failed else "of at most"
        print(f"{function}: {figure} instructions for a call, {verdict} {CEILINGS[function]}")
    sys.exit(bool(failed))
