# The stages that every acoustic recipe shares. Each reads and writes under $exp.

make_mfccs() {
  for set in train dev test; do
    step make-mfcc "$exp/data/$set" -o "$exp/mfcc/$set" "${jobs[@]}"
  done
}

# Each on the alignments of the one before.
train_gmms() {
  local previous=()
  for kind in mono tri lda sat; do
    step train-gmm "$kind" "$exp/mfcc/train" ${previous[@]+"${previous[@]}"} -o "$exp/gmm/$kind" \
      --config "$config" "${jobs[@]}"
    previous=("$exp/gmm/$kind")
  done
}

build_hmm() {
  step build-hmm "$exp/mfcc/train" "$exp/gmm/sat" --held-out "$exp/mfcc/dev" -o "$exp/hmm" \
    --config "$config" "${jobs[@]}"
}

# train_dnn FRONT_END SECTION: features and a network, with the training settings in that section of the config.
train_dnn() {
  local features=$exp/features/$1
  step extract-features "$exp/data/train" --front-end "$1" -o "$features/train" --config "$config" "${jobs[@]}"
  step extract-features "$exp/data/dev" --front-end "$1" --copies 0 -o "$features/dev" --config "$config" "${jobs[@]}"
  step train-dnn --train "$features/train" "$exp/hmm" --held-out "$features/dev" "$exp/hmm" -o "$exp/dnn/$1" \
    --config "$config#$2" --nj "$nj"
}

# tune_and_decode NAME MODEL [OPTIONS OF tune]: finish the network dnn/NAME as MODEL, and decode the test set with it.
tune_and_decode() {
  step tune "$exp/dnn/$1" "$exp/data/dev" "${@:3}" -o "$2" --config "$config" "${jobs[@]}"
  step decode "$exp/data/test" --model "$2" -o "$exp/decode/$1" "${jobs[@]}"
}

# decode_gmm KIND [ARGUMENTS OF make-graph]: a GMM's row of the table.
decode_gmm() {
  step make-graph "$exp/gmm/$1" "${@:2}" -o "$exp/graph/$1" --config "$config#gmm_language"
  step decode-gmm "$exp/gmm/$1" "$exp/graph/$1" "$exp/mfcc/dev" "$exp/mfcc/test" -o "$exp/decode/$1" \
    --config "$config" "${jobs[@]}"
}
