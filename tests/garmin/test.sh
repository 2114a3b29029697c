#!/usr/bin/env bash
# Reads what `wodloop export` writes with Garmin's own decoder. PROGRAMS=5000 tries more programs.
set -euo pipefail
cd "$(dirname "$0")"
source ../../bindings/conformance/setup.sh

ruff format --no-cache --check .
ruff check --no-cache .
# With the tests' features, so that nothing is built twice.
cargo build --locked --bin wodloop --example generated_programs
"$CARGO_TARGET_DIR/debug/examples/generated_programs" "${PROGRAMS:-600}" >"$outside/programs.jsonl"
WODLOOP="$CARGO_TARGET_DIR/debug/wodloop" GENERATED="$outside/programs.jsonl" \
  pytest --quiet -p no:cacheprovider "$@" .
