"""Tests that every native binding must pass, through the driver that $DRIVER starts.

A driver reads one JSON request a line, makes that call with its language's own types, and writes
the result by reflection. A record is an object, and a variant an object with a `case`.
"""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from typing import Any

import pytest

SYMBOLS = {
    "kilograms": "kg",
    "pounds": "lb",
    "bodyweight": "bw",
    "percent": "%",
    "meters": "m",
    "kilometers": "km",
    "miles": "mi",
    "feet": "ft",
    "yards": "yd",
    "inches": "in",
    "centimeters": "cm",
}
UNITS = {symbol: unit for unit, symbol in SYMBOLS.items()}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def as_json(native: Any) -> Any:
    """A result in the shape of docs/json.md, in which the scenarios are written."""
    if isinstance(native, list):
        return [as_json(item) for item in native]
    if not isinstance(native, dict):
        return native
    if native.keys() in ({"at_ms", "kind"}, {"atMs", "kind"}):
        return as_event(native)
    fields = {snake_case(name): as_json(value) for name, value in native.items()}
    if "parent_id" in fields:
        fields["type"] = fields.pop("kind")
    if "case" not in fields:
        return fields
    case = snake_case(fields.pop("case"))
    return {case: fields.popitem()[1]} if fields else SYMBOLS.get(case, case)


def as_event(native: dict[str, Any]) -> Any:
    kind = native.pop("kind")
    name = snake_case(kind.pop("case")).replace("_", ":")
    return as_json(native) | as_json(kind) | {"name": name}


def as_request(value: Any) -> Any:
    """Names each unit and division as its variant is named, in capitals."""
    if not isinstance(value, dict):
        return value
    return {
        key: UNITS.get(held, held).upper() if key in ("unit", "division") else as_request(held)
        for key, held in value.items()
        if held is not None
    }


class Driver:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def __call__(self, call: str, **arguments: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(as_request({"call": call, **arguments})), file=self.process.stdin)
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        assert reply, "the driver has died"
        return as_json(json.loads(reply))


@pytest.fixture(scope="session")
def call() -> Iterator[Driver]:
    command = shlex.split(os.environ["DRIVER"])
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield Driver(process)
