"""Reads a workout as a coach writes it, runs it against a clock and scores it.

Start with `parse` and `Runtime`.
"""

import copyreg as _copyreg

from ._native import *
from ._native import Program, Runtime


def _restore_program(saved: str) -> Program:
    return Runtime.restore(saved).program()


# Python would otherwise copy the handle, and free the engine's object twice.
_copyreg.pickle(Runtime, lambda run: (Runtime.restore, (run.save(),)))
_copyreg.pickle(Program, lambda program: (_restore_program, (Runtime(program).save(),)))
