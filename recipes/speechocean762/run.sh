#!/usr/bin/env bash
# Train and score a DNN-HMM on speechocean762: real English from Mandarin-speaking children and adults.
# --data is the corpus's folder (default: $CALLASR_DATA/speechocean762).
# --bundled true also rebuilds the model that ships in the package.
data=${CALLASR_DATA:+$CALLASR_DATA/speechocean762}
bundled=false
extra_options=bundled
source "$(dirname "$0")/../../local/recipe.sh"
source "$root/local/stages.sh"

lm_sources=("$exp/data/lm" --vocabulary "$exp/data/vocabulary.txt")
true_or_false bundled
check_settings
[[ $bundled == false || $front_end == encoder ]] || die "--bundled true needs the front end encoder in the settings."

if stage 0 "Prepare the data dirs"; then
  [[ -n $data ]] || die "name the corpus's folder with --data DIR. It is at openslr.org/101."
  step prepare-speechocean762 "$data" -o "$exp/data" --config "$config"
fi

training_stages  # 1 to 5, in local/stages.sh

if stage 6 "Tune on held-out speakers, and decode the test set"; then
  tune_and_decode "$front_end" "$exp/model"
  decode_jointly
fi

if stage 7 "For comparison: the DNN on filterbanks" && [[ $front_end != fbank ]]; then
  train_dnn fbank fbank_training
  tune_and_decode fbank "$exp/model_fbank"
fi

if stage 8 "For comparison: decode with each GMM"; then
  for kind in mono tri lda sat; do
    decode_gmm "$kind"
  done
fi

if stage 9 "With --bundled true: train both encoders' adapters too, with synthetic voices"; then
  if [[ $bundled == true ]]; then
    features=$exp/features/encoder mel=$exp/features/mel
    step prepare-synthetic -o "$exp/data/synthetic" --config "$config" "${jobs[@]}"
    step extract-features "$exp/data/synthetic" --copies 0 -o "$features/synthetic" --config "$config" "${jobs[@]}"
    for set in train synthetic; do
      step align "$features/$set" "$exp/dnn/encoder" -o "$exp/alignments/$set" "${jobs[@]}"
      step extract-features "$exp/data/$set" --front-end mel -o "$mel/$set" \
        --config "$config#bundled_features" "${jobs[@]}"
    done
    step extract-features "$exp/data/dev" --front-end mel --copies 0 -o "$mel/dev" "${jobs[@]}"
    real=(--train "$mel/train" "$exp/alignments/train")  # counts twice, as five voices are soon learned
    step train-dnn --start-from "$exp/dnn/encoder" --held-out "$mel/dev" "$exp/hmm" \
      "${real[@]}" "${real[@]}" --train "$mel/synthetic" "$exp/alignments/synthetic" \
      -o "$exp/dnn/bundled" --config "$config#bundled_training" --nj "$nj"
    step tune "$exp/dnn/bundled" -o "$exp/dnn/bundled_tuned" --config "$config#bundled_decoding"
    step prepare-synthetic --corpus "$exp/data/train" -o "$exp/data/unlikely" \
      --config "$config#listener_synthetic" "${jobs[@]}"
    step train-listener "$exp/dnn/bundled_tuned" "$exp/data/train" "$exp/data/unlikely" -o "$exp/model_bundled" \
      --config "$config" --nj "$nj"
    step decode "$exp/data/test" --model "$exp/model_bundled" --fast -o "$exp/decode/bundled" "${jobs[@]}"
    step decode "$exp/data/test" --model "$exp/model_bundled" -o "$exp/decode/bundled_joint" "${jobs[@]}"
  else
    echo "Skipped." >&2
  fi
fi

if stage 10 "Write the table and the report"; then
  callasr results "$exp" -o "$exp/RESULTS.md"
  callasr report "$exp" -o "$exp/report.html"
fi

if stage 11 "Train the pronunciation scorer, and write its table"; then
  if [[ -f $data/resource/scores.json ]]; then
    step train-pronunciation "$data" -o "$exp/pronunciation" "${jobs[@]}"
  else
    echo "Skipped, as --data names no folder with resource/scores.json." >&2
  fi
fi
