#!/usr/bin/env bash
# Links the firmware, prints its flash, and fails if that is above the ceiling.
set -euo pipefail
cd "$(dirname "$0")"

ceiling=${1:-131072}
target=thumbv7em-none-eabihf

# The standard library is built from source, so that it too is optimised for size.
if [ ! -d "$(rustc --print sysroot)/lib/rustlib/src" ]; then
  toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/wodloop/firmware-toolchain"
  [ -d "$toolchain" ] ||
    micromamba create -qy -p "$toolchain" -c conda-forge rust=1.96.0 rust-src=1.96.0
  PATH="$toolchain/bin:$PATH"
fi
export RUSTC_BOOTSTRAP=1

# The built-in target keeps frame pointers, at 5 KB, and no flag turns them off. This copy has none.
spec=target/$target.json
mkdir -p target
rustc -Zunstable-options --print target-spec-json --target "$target" | grep -v frame-pointer >"$spec"

options=(--locked --release -Zbuild-std=core,alloc -Zjson-target-spec --target "$spec")
cargo fmt --check
cargo clippy "${options[@]}" -- -D warnings
cargo build "${options[@]}"

# Flash holds the code, the constants and the first values of the statics.
flash=$(size "target/$target/release/wodloop-firmware" | awk 'NR == 2 { print $1 + $2 }')
echo "firmware: $flash bytes of flash, of at most $ceiling"
[ "$flash" -le "$ceiling" ]
