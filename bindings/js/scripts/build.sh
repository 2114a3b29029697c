#!/usr/bin/env bash
# Builds generated/ and dist/. Run it through `npm run build`, which has tsc and wasm-opt.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR="$PWD/target"

rm -rf generated dist
mkdir generated
cargo run --locked --quiet --features types --example types >generated/types.d.ts

source scripts/tools.sh
# Panic messages name source files, which should not say where this was built.
RUSTFLAGS="--remap-path-prefix=$HOME=~ --remap-path-prefix=$(cd ../.. && pwd)=wodloop" \
  cargo build --locked --profile wasm --target wasm32-unknown-unknown
wasm-bindgen --target web --omit-default-module-path \
  --out-dir generated --out-name wodloop target/wasm32-unknown-unknown/wasm/wodloop_js.wasm
# Functions with like names are alike, and compress better side by side.
wasm-opt --low-memory-unused --zero-filled-memory --flatten --rereloop -Oz -Oz \
  --reorder-functions-by-name --strip-debug --strip-producers \
  generated/wodloop_bg.wasm -o generated/wodloop_bg.wasm

tsc
# Only the build needs the declarations of the raw exports.
rm generated/wodloop.d.ts generated/wodloop_bg.wasm.d.ts
cp ../../LICENSE-* .
