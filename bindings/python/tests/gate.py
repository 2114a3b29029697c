"""Counts the instructions inside the native library, which Kotlin and Swift share, under valgrind.

The ceilings are for the dev profile, as a release build would add minutes to every check.
"""

import re
import subprocess
import sys
import tempfile

from wodloop import Input, Runtime, parse

CALLS = 100
CEILINGS = {"method_runtime_handle": 1, "method_runtime_view": 1, "func_parse": 1}


def work():
    run = Runtime(parse("(1000) Thrusters 95lb, Pullups").program)
    run.handle(Input.Start(), 0)
    for press in range(1, CALLS):
        run.handle(Input.NextFor(press), press * 1000)
        run.view()
        parse("(21-15-9) Thrusters 95lb, Pullups")
    run.view()


def count(function):
    with tempfile.NamedTemporaryFile() as profile:
        flags = [f"--callgrind-out-file={profile.name}", f"--toggle-collect=uniffi_*_fn_{function}"]
        command = ["valgrind", "--tool=callgrind", *flags, sys.executable, __file__, "--work"]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return int(re.search(r"Collected : (\d+)", report)[1]) // CALLS


if "--work" in sys.argv:
    work()
else:
    figures = {function: count(function) for function in CEILINGS}
    failed = [function for function, it in figures.items() if not 0 < it <= CEILINGS[function]]
    for function, figure in figures.items():
        verdict = "above its ceiling of" if function in failed else "of at most"
        print(f"{function}: {figure} instructions for a call, {verdict} {CEILINGS[function]}")
    sys.exit(bool(failed))
