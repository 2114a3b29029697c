"""Counts the instructions of the commonest calls under valgrind.

The ceilings are for the dev profile, as a release build would add minutes to every check.
"""

import gc
import os
import re
import subprocess
import sys
import tempfile

from wodloop import Input, Runtime, parse

CALLS = 100
# The calls that Kotlin and Swift share, and the same with Python's objects built. The last two
# have 5% to spare and not 2%, as builds of Python differ.
CEILINGS = {
    "runtime::Runtime::handle": 11_571,
    "runtime::Runtime::view": 70_289,
    "script::parse": 138_648,
    "python::runtime_handle": 58_142,
    "python::runtime_view": 281_683,
}


def work():
    gc.disable()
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
        steady = os.environ | {"PYTHONHASHSEED": "0"}
        subprocess.run([*valgrind, sys.executable, __file__, "--work"], check=True, env=steady)
        annotate = ["callgrind_annotate", "--inclusive=yes", "--auto=no", "--threshold=100"]
        return subprocess.check_output([*annotate, counts.name], text=True)


def count(function, report):
    line = re.search(rf"^ *([\d,]+) .*wodloop_native::{function}(\s|$)", report, re.MULTILINE)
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
