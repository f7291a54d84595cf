#!/usr/bin/env bash
# Train the grammar tagger that the default judge uses.
# --data is a folder with sentences.txt: right English, one sentence to a line (default: $CALLASR_DATA/tatoeba).
# --answers is a sheet of learners' labelled answers to score it on (default: $CALLASR_DATA/sails/answers.tsv, if there).
data=${CALLASR_DATA:+$CALLASR_DATA/tatoeba}
answers=${CALLASR_DATA:+$CALLASR_DATA/sails/answers.tsv}
[[ -f $answers ]] || answers=
extra_options=answers
source "$(dirname "$0")/../../local/recipe.sh"
check_settings

if stage 0 "Parse the sentences, vary them, and spoil about half"; then
  [[ -n $data ]] || die "name the folder of sentences.txt with --data DIR. recipes/english/README.md says how to make it."
  step spoil-sentences "$data/sentences.txt" "$root/recipes/english/school.txt" -o "$exp/examples" --config "$config"
fi

if stage 1 "Train the adapters and the head"; then
  step train-tagger "$exp/examples" -o "$exp/tagger.safetensors" --config "$config" --nj "$nj"
fi

if stage 2 "Score the tagger"; then
  step evaluate-tagger "$exp/tagger.safetensors" "$exp/examples" ${answers:+"$answers"} \
    "$root/benchmarks/school/tuning.tsv" -o "$exp/RESULTS.md"
fi
