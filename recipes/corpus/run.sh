#!/usr/bin/env bash
# Train and score a DNN-HMM on your own Kaldi data dirs.
# --data DIR holds the data dirs train, test and dev, or is itself one. A set that is missing is held out of train.
# --train DIR, --dev DIR and --test DIR name data dirs that are called otherwise.
# --lexicon FILE adds words and pronunciations, in CMUdict's phones.
# --lm FILE is your own LM: ARPA, plain text or Kaldi text. The default is the transcripts mixed with general English.
# --allow-commands true runs the commands of a piped wav.scp.
# --joint false leaves out the row with the second listener, and its download.
train= dev= test= lm= allow_commands=false joint=true
extra_options="train dev test lexicon lm allow_commands joint"
source "$(dirname "$0")/../../local/recipe.sh"
source "$root/local/stages.sh"

true_or_false allow_commands joint
for file in "$lexicon" "$lm"; do
  [[ -z $file || -e $file ]] || die "there is no $file. Check its path."
done
check_settings
commands=
if [[ -n $lm ]]; then lm_sources=(--lm "$lm"); else lm_sources=("$exp/data/train"); fi

if stage 0 "Check the data dirs and their recordings, and hold out speakers"; then
  [[ -n $data || -n $train ]] || die "name the folder of your data dirs with --data DIR."
  for set in train dev test; do
    if [[ -n $data && -z ${!set} && -d $data/$set ]]; then printf -v $set %s "$data/$set"; fi
  done
  [[ -n $train || -f $data/wav.scp ]] || die "$data has neither train/ nor wav.scp. Name the training set with --train."
  if [[ $allow_commands == true ]]; then commands=--allow-commands; fi
  step prepare-corpus "${train:-$data}" ${dev:+--dev "$dev"} ${test:+--test "$test"} $commands -o "$exp/data" \
    --config "$config" "${jobs[@]}"
  check_language
fi

training_stages  # 1 to 5, in local/stages.sh

if stage 6 "Tune on held-out speakers, and decode the test set"; then
  tune_and_decode "$front_end" "$exp/model"
fi

if stage 7 "For comparison: decode with the SAT GMM, and jointly with the second listener"; then
  decode_gmm sat
  if [[ $joint == true ]]; then decode_jointly; fi
fi

if stage 8 "Write the table and the report"; then
  callasr results "$exp" -o "$exp/RESULTS.md"
  callasr report "$exp" -o "$exp/report.html"
fi
