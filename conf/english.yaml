# Settings of recipes/english. callasr/judge/english/train/settings.py has the others, with their defaults.

grammar_examples:
  examples: 160000

tagger:
  rank: 32
  learning_rate: 0.0015
