#!/usr/bin/env bash
# Set up if needed, then lint, check types and layers, and test. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

bash local/setup.sh
export PATH=$PWD/.venv/bin:$PATH
ruff check .
ruff format --check .
mypy
lint-imports
pytest --numprocesses 2 --dist loadfile "$@"  # a file's tests share its costly fixtures
