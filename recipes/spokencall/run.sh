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

if stage 5 "Train and evaluate the default judge"; then
  # The stored judge learns from the 2017 test set too. The tables come from judges that have not seen it.
  step train-judge "$sheets"/{2017_train,2017_test,2018_A,2018_B,2018_C}.tsv "${course[@]}" \
    ${second:+--transcripts "$second" --transcripts "$sheets/2017_test.liulishuo.tsv"} -o "$exp/judge"
  step evaluate-judge "$data" -o "$exp/tables/2_default.md"
fi

# assess SET JUDGE OUTPUT [OPTIONS]: judge the baseline recogniser's output.
assess() {
  step assess "$sheets/$1.tsv" "${course[@]}" --judge "$exp/$2" -o "$exp/$3.tsv" "${@:4}"
}

if stage 6 "Write verdict sheets for the test sets"; then
  for strictness in balanced lenient; do
    assess 2017_test judge_ensemble "verdicts/ensemble_$strictness" --strictness $strictness
    assess 2018_test judge_ensemble "2018_test/ensemble_$strictness" --strictness $strictness
    assess 2018_test judge "2018_test/default_$strictness" --strictness $strictness
  done
  assess 2017_test judge_rules verdicts/rules
  assess 2018_test judge_rules 2018_test/rules
  if [[ -n $second ]]; then
    assess 2018_test judge_rules 2018_test/rules_fused --transcripts "$sheets/2018_test.liulishuo.tsv"
  fi
fi

if stage 7 "The speech side"; then
  echo "Skipped, as it needs the task's recordings: the Liulishuo paper's Table 2, and its 2-best columns." >&2
fi

if stage 8 "Write the tables and the report"; then
  for page in "$exp"/tables/*.md; do cat "$page" && echo; done | tee "$exp/RESULTS.md"
  callasr report "$exp" -o "$exp/report.html"
fi
