"""Serves bindings/conformance, whose conftest.py describes the exchange."""

import dataclasses
import enum
import json
import sys

import wodloop
from wodloop import Input, Runtime


def reflect(value):
    if isinstance(value, enum.Enum):
        return {"case": value.name}
    fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    _, is_a_variant, case = type(value).__qualname__.partition(".")
    return {"case": case, **fields} if is_a_variant else fields


def load(held):
    return wodloop.Load(amount=held["amount"], unit=wodloop.LoadUnit[held["unit"]])


def length(held):
    return wodloop.Length(amount=held["amount"], unit=wodloop.LengthUnit[held["unit"]])


READERS = {
    "load": load,
    "bodyweight": load,
    "load_step": load,
    "distance": length,
    "maxes": lambda maxes: {lift: load(held) for lift, held in maxes.items()},
    "division": lambda name: wodloop.Division[name],
    "unit": lambda name: wodloop.WeightUnit[name],
}


def build(record, fields):
    return record(**{key: READERS[key](it) if key in READERS else it for key, it in fields.items()})


def build_input(snake_case, held):
    name = snake_case.title().replace("_", "")
    variant, record = getattr(Input, name), getattr(wodloop, name, None)
    return variant(build(record, held)) if record else variant(**held or {})


class Driver:
    def parse(self, text):
        self.parsed, self.typed = wodloop.parse(text), []
        reads_back = wodloop.parse(str(self.parsed.program)).program == self.parsed.program
        return {"warnings": [it.code for it in self.parsed.warnings], "reads_back": reads_back}

    def create(self, options):
        self.run = Runtime(self.parsed.program, build(wodloop.Options, options))

    def save(self):
        return {"saved": self.run.save()}

    def restore(self, saved):
        self.run = Runtime.restore(saved)

    def handle(self, input, now, held=None):
        return self.run.handle(build_input(input, held), now)

    def merge(self, input, id, at, now, held=None):
        shared = wodloop.SharedInput(id=id, at_ms=at, input=build_input(input, held))
        return self.run.merge(shared, now)

    def answer(self, text, position):
        self.run.answer([it for it in self.run.questions() if not it.optional][position], text)

    def reopen(self, now):
        return {"reopened": self.run.reopen(now)}

    def enter(self, text, part=None):
        return self.run.enter_score(text, part)

    def observe(self):
        names = "status view board controls questions steps records next_deadline scores totals"
        return {"cues": self.run.cues(32)} | {it: getattr(self.run, it)() for it in names.split()}

    def score(self, text, options, part=None):
        self.typed.append(self.parsed.score(text, part, build(wodloop.Options, options)))
        return self.typed[-1]

    def places(self):
        return {"places": wodloop.places([it.score for it in self.typed])}


driver = Driver()
for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = getattr(driver, request.pop("call"))(**request) or {}
    except wodloop.ScoreError as error:
        reply = {"refused": error.code}
    except wodloop.IncomparableError:
        reply = {"incomparable": True}
    print(json.dumps(reply, default=reflect), flush=True)
