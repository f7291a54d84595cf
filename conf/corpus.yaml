# Settings of recipes/corpus. docs/recipes.md lists them all, with their defaults.

# A few hours of transcripts hold few of the words that new speakers say, so general English brings the rest.
language: &language
  general_weight: 0.6
  general_adaptation: 0.5
  general_words: 20000
  ngrams: 1000000
  graph_ngrams: 200000

gmm_language:
  <<: *language
  graph_ngrams: 20000

decoding:
  lm_weight: 1.25
