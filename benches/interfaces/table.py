"""Times each feature through each interface, and prints the tables of docs/performance.md.

`python3 benches/interfaces/table.py Rust Python` times only those. Each interface has a driver
that reads `small.wod`, `small.scores`, `large.wod` and `large.scores` in the folder `$INPUTS`, and
prints a line `SIZE FEATURE MICROSECONDS` for each feature: the best of at least three tries.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
DRIVERS = {
    "Rust": "cargo bench --locked --bench interfaces",
    "Rust, JSON": "cargo bench --locked --bench interfaces -- json",
    "Command line": "cargo build --locked --release && python3 benches/interfaces/command_line.py",
    "JavaScript": "node bindings/js/scripts/features.js",
    "Python": "PROFILE=release bindings/python/test.sh bench",
    "Kotlin": "PROFILE=release bindings/kotlin/test.sh bench",
    "Swift": "PROFILE=release bindings/swift/test.sh bench",
}
MOVEMENTS = ["sumo deadlifts (155/105 lb)", "ring rows", "goblet squats 24kg", "toes-to-bar"]
# The rounds, the lines in each, and the scores on the leaderboard.
SIZES = {"small": (4, 5, 10), "large": (50, 400, 10_000)}


def write_inputs(folder: Path) -> None:
    draw = random.Random(0)
    for size, (rounds, lines, scores) in SIZES.items():
        steps = [f"{draw.randint(3, 9)} {draw.choice(MOVEMENTS)}" for _ in range(lines)]
        (folder / f"{size}.wod").write_text("\n".join([f"{rounds} rounds for time:", *steps]))
        seconds = [int(rounds * lines * draw.uniform(15, 25)) for _ in range(scores)]
        times = [f"{it // 3600}:{it // 60 % 60:02}:{it % 60:02}" for it in seconds]
        (folder / f"{size}.scores").write_text("\n".join(times))


def measure(command: str, folder: str) -> dict[tuple[str, str], float]:
    settings = {"shell": True, "cwd": ROOT, "text": True, "env": os.environ | {"INPUTS": folder}}
    rows = [line.split() for line in subprocess.check_output(command, **settings).splitlines()]
    return {(row[0], row[1]): float(row[2]) for row in rows if row and row[0] in SIZES}


def in_words(microseconds: float | None) -> str:
    if microseconds is None:
        return ""
    rounded = float(f"{microseconds:.2g}")
    return f"{rounded:g} µs" if rounded < 1000 else f"{rounded / 1000:g} ms"


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        columns = [measure(DRIVERS[name], folder) for name in names]
    for size in SIZES:
        print(f"\n| {size.title()} | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
        for row in dict.fromkeys(row for column in columns for row in column if row[0] == size):
            print(f"| `{row[1]}` | {' | '.join(in_words(it.get(row)) for it in columns)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or list(DRIVERS))
