# Puts a Rust with the WebAssembly target, and wasm-bindgen, on the PATH. Source it from bash.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/wodloop"
bindgen_version=0.2.130

if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen_version" ]; then
  [ -x "$tools/bindgen-$bindgen_version/bin/wasm-bindgen" ] ||
    cargo install --debug --root "$tools/bindgen-$bindgen_version" \
      "wasm-bindgen-cli@$bindgen_version" --bin wasm-bindgen
  PATH="$tools/bindgen-$bindgen_version/bin:$PATH"
fi

has_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

# Where rustup cannot add the target, conda-forge has a toolchain with it.
if ! has_target; then
  [ -x "$tools/wasm-toolchain/bin/rustc" ] || rustup target add wasm32-unknown-unknown ||
    micromamba create -y -p "$tools/wasm-toolchain" -c conda-forge \
      rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  has_target || PATH="$tools/wasm-toolchain/bin:$PATH"
fi
