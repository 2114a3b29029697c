"""Reads a workout as a coach writes it, runs it against a clock and scores it.

Start with `parse` and `Runtime`.
"""

from ._api import *
