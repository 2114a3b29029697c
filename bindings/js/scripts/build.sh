#!/usr/bin/env bash
# Builds generated/ and dist/. Run it through `npm run build`, which has tsc and wasm-opt.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR="$PWD/target"

rm -rf generated dist core translate
mkdir -p generated {core,translate}/dist
cargo run --locked --quiet --features types --example types >generated/types.d.ts
cargo run --locked --quiet --features types --example schema >generated/schema.json
source scripts/tools.sh

# Builds the engine into the folder $1. Any other arguments are for cargo.
build_engine() {
  cargo build --locked --profile wasm --target wasm32-unknown-unknown "${@:2}"
  wasm-bindgen --target web --omit-default-module-path \
    --out-dir "$1" --out-name wodloop target/wasm32-unknown-unknown/wasm/wodloop_js.wasm
  # Functions with like names are alike, and compress better side by side.
  wasm-opt --low-memory-unused --zero-filled-memory --flatten --rereloop -Oz -Oz \
    --reorder-functions-by-name --strip-debug --strip-producers \
    "$1/wodloop_bg.wasm" -o "$1/wodloop_bg.wasm"
}

# Any name of a source file that is left in should not say where this was built.
export RUSTFLAGS="--remap-path-prefix=$HOME=~ --remap-path-prefix=$(cd ../.. && pwd)=wodloop"
build_engine core/generated --no-default-features --features engine
build_engine translate/generated --no-default-features --features translation
build_engine generated

tsc
# `wodloop/core` is the same JavaScript beside an engine of its own, and shares the declarations.
cp dist/*.js core/dist
# `wodloop/translate` loads its engine in the same ways, and has an API of its own.
cp dist/{browser,checks,errors,incoming,init,init-node,node,outgoing,tags,wasm}.js translate/dist
cp dist/translation.js translate/dist/api.js
# Only the build needs the declarations of the raw exports.
rm {.,core,translate}/generated/wodloop{,_bg.wasm}.d.ts
cp ../../LICENSE-* .
