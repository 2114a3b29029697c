#!/usr/bin/env bash
# Times `conform` and `cases` for docs/performance.md. Run `cargo build --release` first.
set -euo pipefail
cd "$(dirname "$0")/../.."
wodloop=target/release/wodloop
replies="$(mktemp)"
trap 'rm "$replies"' EXIT
TIMEFORMAT='%R s'

# It stands in for an engine that takes no time.
read_out='import os, sys
replies = open(sys.argv[1], "rb")
for _ in sys.stdin.buffer: os.write(1, replies.readline())'

for profile in loops all; do
  draw=(--profile "$profile" --cases 20000 --seed 3)
  "$wodloop" cases "${draw[@]}" --brief | sed 's/.*"reply"://; s/}$//' >"$replies"
  echo "conform ${draw[*]}"
  time "$wodloop" conform "${draw[@]}" -- python3 -c "$read_out" "$replies" >/dev/null
  echo "cases ${draw[*]}"
  time "$wodloop" cases "${draw[@]}" >/dev/null
done
echo "conform --seed 3, with the Python engine"
time "$wodloop" conform --seed 3 -- python3 examples/conform/engine.py >/dev/null
