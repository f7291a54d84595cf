#!/usr/bin/env bash
# Make .venv with the pinned versions, unless it is up to date. Set PYTHON to choose the interpreter.
set -euo pipefail
cd "$(dirname "$0")/.."

wanted=$(cat pyproject.toml conf/constraints.txt <(pwd) | cksum)
if [[ -f .venv/.installed && $(<.venv/.installed) == "$wanted" ]]; then
  exit 0
fi
echo "Installing callasr and its libraries into .venv (once, a few minutes) ..." >&2
"${PYTHON:-python3}" -m venv .venv
.venv/bin/python -m pip install --quiet --constraint conf/constraints.txt --editable ".[dev]"
echo "$wanted" >.venv/.installed
