#!/usr/bin/env bash
# Lints the Python, and tests the package as pip installs it from a wheel and from git.
# benches/interfaces/table.py calls it with `bench`.
set -euo pipefail
cd "$(dirname "$0")"
source ../conformance/setup.sh

ruff format --no-cache --check .. ../../benches
ruff check --no-cache .. ../../benches

readme_block python >"$outside/host.py"
cp -r tests "$outside"
maturin build --profile "$PROFILE" --out "$outside"
python3 -m venv "$outside/wheel"
python="$outside/wheel/bin/python"
"$python" -m pip install --quiet --no-index "$outside"/*.whl
[ "${1:-}" != bench ] || { "$python" "$outside/tests/bench.py"; exit; }

as_the_readme_says "$python" "$outside/host.py"
conforms "$python" "$outside/tests/driver.py"

"$python" -m pip install --quiet -c ../conformance/requirements.txt mypy pytest
(cd "$outside" && "$python" -m pytest --quiet tests && "$python" -m mypy --strict host.py)
(cd "$outside" && "$python" -m mypy --package wodloop && pyright --pythonpath "$python" host.py)

[ "$PROFILE" != dev ] || "$python" "$outside/tests/gate.py"

# pip clones the latest commit.
python3 -m venv "$outside/git"
MATURIN_PEP517_ARGS="--profile $PROFILE" "$outside/git/bin/pip" install \
  "git+file://$(git rev-parse --show-toplevel)#subdirectory=bindings/python"
as_the_readme_says "$outside/git/bin/python" "$outside/host.py"
