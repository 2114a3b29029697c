#!/usr/bin/env bash
# Builds the package and tests a copy of it. benches/interfaces/table.py calls it with `bench`.
set -euo pipefail
cd "$(dirname "$0")"
source ../conformance/setup.sh

swift format lint --strict --recursive Package.swift tests
./build.sh
app="$outside/App"
cp -r dist/Wodloop "$outside"
cp -r tests "$app"
mkdir "$app/Sources/Host"
readme_block swift >"$app/Sources/Host/main.swift"
[ "${1:-}" != bench ] || { swift run --package-path "$app" --configuration release Bench; exit; }

swift test --package-path "$app"
run=(swift run --package-path "$app" --skip-build)
as_the_readme_says "${run[@]}" Host
conforms "${run[@]}" Driver
cp tests/Refused.swift "$app/Sources/Host/main.swift"
says "$(swift build --package-path "$app" 2>&1 || true)" 'must be exhaustive' 'is inaccessible'
