#!/usr/bin/env bash
# The Spoken CALL Shared Task: both papers' judges and their tables, and callasr's own judge.
# --data is the folder of the task's files, or its parent. recipes/spokencall/README.md lists them.
# The speech side runs if the task's recordings lie below that folder, or with --synthetic true.
# --peers "NAME NAME" are the recognisers to fuse with ours; --corpora DIR:DIR are further Kaldi data dirs to train on.
synthetic=false
peers="whisper:base.en ctc:nvidia/parakeet-ctc-0.6b"
corpora=
extra_options="synthetic peers corpora"
source "$(dirname "$0")/../../local/recipe.sh"

[[ -n $data ]] || die "name the folder of the task's files with --data. See recipes/spokencall/README.md."
if [[ -d $data/spokencall ]]; then data=$data/spokencall; fi
true_or_false synthetic
check_settings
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
    ${second:+--transcripts "$second" --transcripts "$sheets/2017_test.liulishuo.tsv"} --config "$config" \
    -o "$exp/judge"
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

speech=$exp/speech
splits=$speech/data
read -ra peers <<<"$peers"
IFS=: read -ra corpora <<<"$corpora"

has_speech() {
  [[ $synthetic == true || -n $(find -H "$data" -name '*.wav' -print -quit) ]] && return
  echo "Skipped the speech side, as $data holds no recordings. --synthetic true speaks the transcripts instead." >&2
  return 1
}

# train_recogniser SET MODEL: adapt the bundled model to the set, with LMs from the set's transcripts alone.
train_recogniser() {
  step adapt "$splits/$1" ${corpora[@]+"${corpora[@]}"} --model "$root/callasr/asr/bundled" -o "$speech/dnn/$1" \
    --config "$config#$adaptation" "${jobs[@]}"
  step make-graph "$speech/dnn/$1" "$splits/$1.tsv" -o "$speech/graph/$1" --config "$config"
  step tune "$speech/dnn/$1" "$splits/dev" --graph "$speech/graph/$1" -o "$2" --config "$config" "${jobs[@]}"
}

# decode_sets RECOGNISER OPTION VALUE SET...: decode those of the sets that there are, without a second listener.
decode_sets() {
  for set in "${@:4}"; do
    [[ ! -d $splits/$set ]] || step decode "$splits/$set" "$2" "$3" --fast -o "$speech/decode/$1/$set" "${jobs[@]}"
  done
}

if [[ $synthetic == true ]]; then adaptation=synthetic_adaptation; else adaptation=adaptation; fi

if stage 7 "Speech: prepare the recordings" && has_speech; then
  step prepare-spokencall "$data" -o "$sheets"  # as in stage 1, so that the speech side can run alone
  if [[ $synthetic == true ]]; then
    step sample-spokencall "$data" -o "$speech/scripts" --config "$config#synthetic_sample"
    for set in train test; do
      step prepare-synthetic --sheet "$speech/scripts/$set.tsv" -o "$speech/synthetic/$set" \
        --config "$config#synthetic_$set" "${jobs[@]}"
    done
    step split-spokencall "$data" "$speech"/synthetic/{train,test} -o "$splits" --config "$config#synthetic_splits"
  else
    step split-spokencall "$data" -o "$splits" --config "$config"
  fi
fi

if stage 8 "Speech: train on 2017, add 2018, drop unclear utterances, add the prompt LM" && has_speech; then
  for set in 2017 all clear; do
    if [[ $set == clear ]]; then model=$exp/model; else model=$speech/model/$set; fi
    train_recogniser $set "$model"
    step decode "$splits/2017_test" --model "$model" --fast --prompt-weight 0 -o "$speech/decode/trained_on/$set" \
      "${jobs[@]}"
  done
  decode_sets callasr --model "$exp/model" 2017_test 2018_test
  step decode "$splits/2017_test" --model "$exp/model" "${course[@]}" -o "$speech/decode/joint" "${jobs[@]}"
fi

if stage 9 "Speech: decode each fold with a model that has not heard it" && has_speech; then
  for fold in "$splits"/fold_*; do
    number=${fold##*_}
    train_recogniser "without_$number" "$speech/model/without_$number"
    decode_sets callasr --model "$speech/model/without_$number" "fold_$number"
  done
fi

if stage 10 "Speech: decode with the peers, and write the tables" && has_speech; then
  for number in "${!peers[@]}"; do
    decode_sets "peer_$number" --recognizer "${peers[number]}" 2018 2017_test 2018_test
  done
  step reproduce-speech "$data" "$splits" "$speech/decode" --peers ${peers[@]+"${peers[@]}"} --config "$config" \
    -o "$exp/tables/3_speech.md"
fi

if stage 11 "Write the tables and the report"; then
  for page in "$exp"/tables/*.md; do cat "$page" && echo; done | tee "$exp/RESULTS.md"
  callasr report "$exp" -o "$exp/report.html"
fi
