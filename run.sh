#!/usr/bin/env bash
# ./run.sh [RECIPE] [OPTIONS]: set up if needed, then run a recipe. See ./run.sh RECIPE --help.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)

recipe=demo
if [[ $# -gt 0 && $1 != -* ]]; then
  recipe=$1
  shift
fi
if [[ ! -f $root/recipes/$recipe/run.sh ]]; then
  echo "There is no recipe \"$recipe\". Choose from: $(cd "$root/recipes" && echo *)" >&2
  exit 2
fi
exec bash "$root/recipes/$recipe/run.sh" "$@"
