#!/usr/bin/env bash
# The whole chain on a small travel course, spoken by synthetic voices. It needs no data of yours.
# --data is a folder with another course.yaml and test_answers.tsv.
data=$(dirname "$0")
source "$(dirname "$0")/../../local/recipe.sh"
source "$root/local/stages.sh"

course=$data/course.yaml
answers=$data/test_answers.tsv
lm_sources=("$exp/data/train" --course "$course")
check_settings

if stage 0 "Speak the course, and the test answers in another voice"; then
  step prepare-synthetic --course "$course" -o "$exp/data/train" --config "$config#train_speech" "${jobs[@]}"
  step prepare-synthetic --course "$course" -o "$exp/data/dev" --config "$config#dev_speech" "${jobs[@]}"
  step prepare-synthetic --sheet "$answers" -o "$exp/data/test" --config "$config#test_speech" "${jobs[@]}"
fi

training_stages  # 1 to 5, in local/stages.sh

if stage 6 "Tune on held-out speakers, and decode the test set"; then
  tune_and_decode "$front_end" "$exp/model"
  decode_jointly
  decode_gmm sat
fi

if stage 7 "Train the judge from the course, and assess the test recordings"; then
  step train-judge --course "$course" -o "$exp/judge"
  step assess "$exp/data/test" --course "$course" --model "$exp/model" --judge "$exp/judge" -o "$exp/verdicts.tsv" \
    "${jobs[@]}"
fi

if stage 8 "Show the results"; then
  callasr results "$exp" -o "$exp/RESULTS.md"
  callasr score "$exp/verdicts.tsv" --gold "$answers"
  callasr report "$exp" --gold "$answers" -o "$exp/report.html"
fi
