# The stages that every acoustic recipe shares. Each reads and writes under $exp.
# A recipe sets `lm_sources` to make-graph's arguments, and may then set `lexicon` and `course` to files.

training_stages() {
  if stage 1 "Count unknown words, and compute MFCCs"; then
    check_language
    for set in train dev test; do
      step make-mfcc "$exp/data/$set" -o "$exp/mfcc/$set" "${jobs[@]}"
    done
  fi

  if stage 2 "Train the GMMs: monophones, triphones, LDA+MLLT, SAT"; then
    local previous=  # each trains on the alignments of the one before
    for kind in mono tri lda sat; do
      with_lexicon step train-gmm "$kind" "$exp/mfcc/train" ${previous:+"$previous"} -o "$exp/gmm/$kind" \
        --config "$config" "${jobs[@]}"
      previous=$exp/gmm/$kind
    done
  fi

  if stage 3 "Build the network's tree and alignments"; then
    with_lexicon step build-hmm "$exp/mfcc/train" "$exp/gmm/sat" --held-out "$exp/mfcc/dev" -o "$exp/hmm" \
      --config "$config" "${jobs[@]}"
  fi

  if stage 4 "Build the LMs and the graph"; then
    with_lexicon step make-graph "$exp/hmm" "${lm_sources[@]}" -o "$exp/graph/dnn" --config "$config"
  fi

  if stage 5 "Train the DNN"; then
    train_dnn "$front_end" training
  fi
}

# with_lexicon COMMAND...: run a command that takes --lexicon.
with_lexicon() {
  "$@" ${lexicon:+--lexicon "$lexicon"}
}

# This reads all that the LM is made from, once in a run, so a fault in it shows before any training.
language_checked=false
check_language() {
  $language_checked || with_lexicon callasr unknown-words "$exp/data/test" "${lm_sources[@]}" --config "$config"
  language_checked=true
}

# train_dnn FRONT_END SECTION: features and a network, with the training settings in that section of the config.
train_dnn() {
  local features=$exp/features/$1
  step extract-features "$exp/data/train" --front-end "$1" -o "$features/train" --config "$config" "${jobs[@]}"
  step extract-features "$exp/data/dev" --front-end "$1" --copies 0 -o "$features/dev" --config "$config" "${jobs[@]}"
  step train-dnn --train "$features/train" "$exp/hmm" --held-out "$features/dev" "$exp/hmm" -o "$exp/dnn/$1" \
    --config "$config#$2" --nj "$nj"
}

# tune_and_decode FRONT_END MODEL: finish that front end's network as MODEL, and decode the test set with it.
tune_and_decode() {
  step tune "$exp/dnn/$1" "$exp/data/dev" --graph "$exp/graph/dnn" -o "$2" --config "$config" "${jobs[@]}"
  step decode "$exp/data/test" --model "$2" ${course:+--course "$course"} -o "$exp/decode/$1" "${jobs[@]}"
}

# The finished model with the second listener beside it.
decode_jointly() {
  step tune "$exp/model" --second-listener -o "$exp/model_joint"
  step decode "$exp/data/test" --model "$exp/model_joint" ${course:+--course "$course"} -o "$exp/decode/joint" \
    "${jobs[@]}"
}

# decode_gmm KIND: a GMM's row of the table.
decode_gmm() {
  with_lexicon step make-graph "$exp/gmm/$1" "${lm_sources[@]}" -o "$exp/graph/$1" --config "$config#gmm_language"
  step decode-gmm "$exp/gmm/$1" "$exp/graph/$1" "$exp/mfcc/dev" "$exp/mfcc/test" -o "$exp/decode/$1" \
    --config "$config" "${jobs[@]}"
}
