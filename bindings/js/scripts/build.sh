#!/usr/bin/env bash
# Builds generated/ and dist/. Run it through `npm run build`, which has tsc and wasm-opt.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR="$PWD/target"

rm -rf generated dist core fit translate
mkdir -p generated {core,fit,translate}/dist
cargo run --locked --quiet --features types --example types
cargo run --locked --quiet --features types --example schema >generated/schema.json
source scripts/tools.sh

# Builds the engine into the folder $1. Any other arguments are for cargo.
build_engine() {
  cargo build --locked --profile wasm --target wasm32-unknown-unknown "${@:2}"
  wasm-bindgen --target web --omit-default-module-path \
    --out-dir "$1" --out-name wodloop target/wasm32-unknown-unknown/wasm/wodloop_js.wasm
  local wasm="$1/wodloop_bg.wasm"
  # Packing memory, sharing subexpressions, merging like functions and inlining long ones each break
  # up repeats, so that the file is shorter but its gzip is longer.
  wasm-opt --skip-pass memory-packing --skip-pass local-cse --skip-pass merge-similar-functions \
    --one-caller-inline-max-function-size 60 --low-memory-unused \
    --flatten --rereloop -Oz --flatten --rereloop -Oz -Oz --strip-debug --strip-producers \
    "$wasm" -o "$wasm"
  node scripts/order.js "$wasm"
  # The levels run no passes. They keep the code as tight as it was when it is written again.
  wasm-opt --optimize-level 2 --shrink-level 2 --reorder-functions-by-name "$wasm" -o "$wasm"
}

flags=(
  # Any name of a source file that is left in should not say where this was built.
  "--remap-path-prefix=$HOME=~" "--remap-path-prefix=$(cd ../.. && pwd)=wodloop"
  # LLVM finds more on a second run: over each crate, and in the linker over the whole.
  "-Cpasses=lto-pre-link<Oz>" -Clinker-plugin-lto
  # Strength reduction and hoisting out of loops add locals, which cost bytes.
  -Clink-arg=-mllvm=-disable-lsr -Clink-arg=-mllvm=-disable-machine-licm
)
export RUSTFLAGS="${flags[*]}"
build_engine core/generated --no-default-features --features engine
build_engine translate/generated --no-default-features --features translation
build_engine fit/generated --no-default-features --features fit
build_engine generated

tsc
# `wodloop/core` is the same JavaScript beside an engine of its own, and shares the declarations.
cp dist/*.js core/dist
# `wodloop/translate` and `wodloop/fit` load their engines in the same ways, and have APIs of their own.
for folder in fit translate; do
  cp dist/{browser,checks,errors,incoming,init,init-node,node,outgoing,shapes,tags,wasm}.js "$folder/dist"
done
cp dist/fit.js fit/dist/api.js
cp dist/translation.js translate/dist/api.js
# Only the build needs the declarations of the raw exports.
rm {.,core,fit,translate}/generated/wodloop{,_bg.wasm}.d.ts
cp ../../LICENSE-* .
