# Builds the library and generates its other side. Source it from bash.

root="$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)"
profile="${PROFILE:-release}"
built="${CARGO_TARGET_DIR:-$root/target}/${profile/#dev/debug}"

# generate LANGUAGE CRATE_TYPE LIBRARY FOLDER
generate() (
  cd "$root"
  cargo rustc --locked --package wodloop-native --profile "$profile" --crate-type "$2"
  cargo run --locked --package wodloop-bindgen -- \
    generate --language "$1" --library "$built/$3" --out-dir "$4"
)
