# What the test.sh scripts share. Source it from bash.

conformance="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/wodloop"
export PROFILE="${PROFILE:-dev}"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$(cd "$conformance/../.." && pwd)/target}"
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1

# Each package is tried here, outside the checkout.
outside="$(mktemp -d)"
trap 'rm -rf "$outside"' EXIT

[ -d "$cache/python" ] || python3 -m venv "$cache/python"
"$cache/python/bin/pip" install --quiet -r "$conformance/requirements.txt"
PATH="$cache/python/bin:$PATH"

# readme_block LANGUAGE: prints the first block of that language in this folder's README.
readme_block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" README.md; }

# as_the_readme_says COMMAND...: fails unless the command prints the README's block of text.
as_the_readme_says() { "$@" | diff <(readme_block text) -; }

# conforms COMMAND...: runs the tests in this folder against that driver.
conforms() {
  cargo build --locked --manifest-path "$conformance/../../Cargo.toml"
  WODLOOP="$CARGO_TARGET_DIR/debug/wodloop" DRIVER="$(printf '%q ' "$@")" \
    pytest --quiet -p no:cacheprovider "$conformance"
}

# says REPORT WORDS...: fails unless a compiler's report has all those words.
says() {
  local words
  for words in "${@:2}"; do
    grep -qF "$words" <<<"$1" || { echo "No \"$words\" in: $1"; return 1; }
  done
}
