#!/usr/bin/env bash
# Runs `wodloop conform` on the two example adapters, and on faults planted in one of them.
# CASES=10000 tries more cases, and SEED=7 other ones.
set -euo pipefail
cd "$(dirname "$0")"
source ../../bindings/conformance/setup.sh

ruff format --no-cache --check . ../../examples/conform
ruff check --no-cache . ../../examples/conform
mypy --strict --cache-dir "$outside" ../../examples/conform
cargo build --locked --bin wodloop
WODLOOP="${WODLOOP:-$CARGO_TARGET_DIR/debug/wodloop}" pytest --quiet -p no:cacheprovider "$@" .
