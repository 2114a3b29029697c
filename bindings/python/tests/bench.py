"""Prints the figures of docs/performance.md."""

import statistics
import timeit

from wodloop import Input, Runtime, parse

FRAN = "(21-15-9) Thrusters 95lb, Pullups"
CALLS = 2000
program = parse("(1000) Pullups, Pushups").program


def presses():
    run = Runtime(program)
    run.handle(Input.Start(), 0)
    for press in range(1, CALLS + 1):
        run.handle(Input.Next(), press * 1000)


def parses():
    for _ in range(CALLS):
        parse(FRAN)


for name, calls in [("next", presses), ("parse", parses)]:
    warm = timeit.repeat(calls, number=1, repeat=30)[10:]
    print(f"{name}: {statistics.median(warm) * 1e6 / CALLS:.1f} µs")
