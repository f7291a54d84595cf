#!/usr/bin/env bash
# The text side of the Spoken CALL Shared Task: both papers' judges and their tables, and callasr's own judge.
# --data is the folder of the task's files, or its parent. recipes/spokencall/README.md lists them.
source "$(dirname "$0")/../../local/recipe.sh"

[[ -n $data ]] || die "name the folder of the task's files with --data. See recipes/spokencall/README.md."
if [[ -d $data/spokencall ]]; then data=$data/spokencall; fi
sheets=$exp/data
course=(--course "$sheets/grammar.xml")

if stage 1 "Check the task's files and write them as sheets"; then
  step prepare-spokencall "$data" -o "$sheets"
fi

second=$sheets/training.liulishuo.tsv
[[ -f $second ]] || second=

if stage 2 "Train the ensemble (Liulishuo)"; then
  step train-judge "$sheets"/{2017_train,2018_A}.tsv ${second:+--transcripts "$second"} "${course[@]}" \
    --method ensemble --config "$config" -o "$exp/judge_ensemble"
fi

if stage 3 "Train the rules (Birzeit)"; then
  step train-judge "$sheets"/2018_{A,B,C}.tsv ${second:+--transcripts "$second"} "${course[@]}" \
    --method rules --config "$config" -o "$exp/judge_rules"
fi

if stage 4 "Reproduce the papers' tables"; then
  step reproduce-papers "$data" --judge "$exp/judge_ensemble" --judge "$exp/judge_rules" --config "$config" \
    -o "$exp/tables/1_papers.md"
fi
