#!/usr/bin/env bash
# The quick tests, with the oldest version of each dependency that pyproject.toml allows, on Python 3.11.
# Usage: test-oldest.sh FOLDER [PYTEST ARGUMENTS]. The environment is kept in FOLDER. Needs uv.
set -euo pipefail
mkdir -p "$1"
home=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."

[ -e "$home/pyvenv.cfg" ] || uv venv --quiet --python 3.11 "$home"
uv pip install --quiet --python "$home" --resolution lowest-direct --editable ".[test,cluster]"
uv run --quiet --no-project --python "$home" python -c "from sim.runner.warmup import warm_up; warm_up(print)"
uv run --quiet --no-project --python "$home" python -m pytest -m "not slow" "$@"
