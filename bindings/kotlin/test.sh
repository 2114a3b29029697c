#!/usr/bin/env bash
# Builds the jar and tests a copy of it. It needs Debian's libjna-java, libgoogle-gson-java and
# junit4, and installs kotlinc with micromamba. benches/interfaces/table.py calls it with `bench`.
set -euo pipefail
cd "$(dirname "$0")"
source ../conformance/setup.sh

if ! command -v kotlinc >/dev/null; then
  [ -d "$cache/kotlin/libexec" ] ||
    micromamba create -y -p "$cache/kotlin" -c conda-forge --no-deps kotlin=2.3.20
  PATH="$cache/kotlin/libexec/kotlin/bin:$PATH"
fi
kotlin="$(dirname "$(readlink -f "$(command -v kotlinc)")")/../lib"

./build.sh
cp dist/wodloop.jar "$outside"
readme_block kotlin >"$outside/Host.kt"
path="$(printf '%s:' "$outside"/{wodloop.jar,classes} /usr/share/java/{jna,gson,junit4}.jar \
  "$kotlin"/kotlin-{stdlib,test,test-junit}.jar)"
mkdir "$outside/classes"
kotlinc -Werror -classpath "$path" -d "$outside/classes" \
  "$outside/Host.kt" tests/*.kt
java=(java -Dfile.encoding=UTF-8 -classpath "$path")
[ "${1:-}" != bench ] || { "${java[@]}" bench.BenchKt; exit; }

as_the_readme_says "${java[@]}" HostKt
"${java[@]}" org.junit.runner.JUnitCore ApiTest
conforms "${java[@]}" driver.DriverKt
report="$(kotlinc -classpath "$path" -d "$outside/refused" tests/refused 2>&1 || true)"
says "$report" "'UNLISTED' branch" "'Unlisted' branch" 'write `else`' 'is internal'
