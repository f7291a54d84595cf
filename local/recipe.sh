# Sourced first by every recipe: parses its options, sets up, and defines `stage`, `step` and `check_settings`.
# A recipe may set the defaults of `data` and of further options before, and name those in `extra_options`.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
recipe=$(basename "$(cd "$(dirname "$0")" && pwd)")
first_stage=0
last_stage=99
nj=$(getconf _NPROCESSORS_ONLN)
scheduler=
lexicon=
course=
data=${data:-}
exp=$root/exp/$recipe
exp=${exp#"$PWD"/}
config=$root/conf/$recipe.yaml
config=${config#"$PWD"/}

usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
  cat <<EOF

Usage: ./run.sh $recipe [OPTIONS]     (recipes: $(cd "$root/recipes" && echo *))
  --stage N          first stage to run
  --stop-stage M     last stage to run
  --nj N             parallel jobs (default: $nj)
  --scheduler WHERE  run the jobs on Dask: a scheduler's address, or a cluster's YAML file
  --data DIR         the corpus
  --exp DIR          where results go (default: exp/$recipe)
  --config FILE      settings (default: conf/$recipe.yaml)

Stages:
EOF
  local files=("$0")
  if grep -q ^training_stages "$0"; then files+=("$root/local/stages.sh"); fi
  sed -n 's/^ *if stage \([0-9]*\) "\([^"]*\)".*/  \1  \2/p' "${files[@]}" | sort -n
}

die() {
  echo "$recipe: $1" >&2
  exit 2
}

# true_or_false OPTION...: stop unless each of these further options is one or the other.
true_or_false() {
  for option in "$@"; do
    [[ ${!option} == true || ${!option} == false ]] || die "--${option//_/-} is true or false."
  done
}

while [[ $# -gt 0 ]]; do
  if [[ $1 == --*=* ]]; then set -- "${1%%=*}" "${1#*=}" "${@:2}"; fi
  case $1 in
    -h | --help) usage && exit 0 ;;
    --stage) variable=first_stage ;;
    --stop-stage) variable=last_stage ;;
    --nj | --scheduler | --data | --exp | --config) variable=${1#--} ;;
    *)
      variable=${1#--}
      variable=${variable//-/_}
      [[ $1 == --* && " ${extra_options:-} " == *" $variable "* ]] || die "unknown option $1. See --help."
      ;;
  esac
  [[ $# -ge 2 ]] || die "$1 needs a value."
  if [[ $variable == *_stage || $variable == nj ]] && [[ ! $2 =~ ^[0-9]+$ ]]; then die "$1 needs a whole number."; fi
  printf -v "$variable" %s "$2"
  shift 2
done

jobs=(--nj "$nj" ${scheduler:+--scheduler "$scheduler"})
bash "$root/local/setup.sh"
export PATH=$root/.venv/bin:$PATH

# stage N TITLE: announce the stage, or fail if it is not among those asked for.
stage() {
  ((10#$first_stage <= $1 && $1 <= 10#$last_stage)) || return 1
  current_stage=$1
  printf '\n=== %s, stage %s: %s [%d:%02d]\n' "$recipe" "$1" "$2" $((SECONDS / 60)) $((SECONDS % 60)) >&2
}

# step COMMAND ... -o OUTPUT: run a callasr command with a log, unless its output is up to date.
step() {
  callasr step --log-dir "$exp/log" --stage "$current_stage" "$@"
}

# Stop at a misspelt section or setting. This also sets front_end, the kind that the settings choose.
check_settings() {
  front_end=$(callasr check-settings "$config")
}
