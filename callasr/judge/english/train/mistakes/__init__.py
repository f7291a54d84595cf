"""Rules that spoil a parsed sentence as learners do. Each keeps away from changes that would leave right English.

A rule's weight is its chance against the others that apply to a sentence, so those that seldom apply weigh more.
"""

from callasr.judge.english.train.mistakes import nouns, order, verbs, words

RULES = verbs.RULES | nouns.RULES | order.RULES | words.RULES
