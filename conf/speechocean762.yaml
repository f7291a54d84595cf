# Settings of recipes/speechocean762. docs/recipes.md lists them all, with their defaults.

synthetic:
  sentences: 1500
  single_words: 300
  numbers: 200
  speakers:
    voices: [en_US-ljspeech-medium, en_US-john-medium, en_US-kristin-medium, en_US-norman-medium]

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

bundled_training:
  epochs: 6
  learning_rate: 0.0008

decoding:
  lm_weight: 1.25
