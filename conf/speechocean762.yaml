# Settings of recipes/speechocean762. docs/recipes.md lists them all, with their defaults.

synthetic:
  sentences: 3000
  mistaken: 0.4
  single_words: 200
  numbers: 200
  speakers:
    voices: [en_US-ljspeech-medium, en_US-john-medium, en_US-kristin-medium, en_US-norman-medium, en_US-bryce-medium]

features:
  copies: 3

language: &language
  general_weight: 0.75
  general_adaptation: 0.75
  general_words: 0  # the corpus's lexicon is the vocabulary
  ngrams: 1000000
  graph_ngrams: 200000

gmm_language:
  <<: *language
  graph_ngrams: 20000

fbank_training:
  shape: {width: 256, spacings: [1, 1, 1, 2, 2]}
  dropout: 0.1
  learning_rate: 0.002
  epochs: 10

bundled_features:
  copies: 5
  augment: {speed: [0.85, 1.15], narrowband: 0.45, snr: [3, 30]}

bundled_training:
  epochs: 2
  learning_rate: 0.001
  dropout: 0.2
  excerpts: 0.4

# On held-out speakers, general English does best near 1.0 and a course near 1.7. One model serves both.
bundled_decoding:
  lm_weight: 1.4
  word_penalty: 0

decoding:
  lm_weight: 1.25

listener_synthetic:
  sentences: 600
  from_corpus: 1600
  mistaken: 0.55
  swapped: 0.45
  seed: 1
  speakers:
    voices: [en_US-ljspeech-medium, en_US-john-medium, en_US-kristin-medium]
