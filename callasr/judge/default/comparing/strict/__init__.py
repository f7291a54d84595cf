"""What a prompt practises stays strict: these differences are wrong even in faultless English.

The models overlook most of them. Each check takes an answer beside one response, and names what it finds.
"""

from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.strict import facts, instructions, roles, tenses, words

_CHECKS = (  # the first to find something names the breach
    facts.check_number,
    facts.check_fact,
    facts.check_question_word,
    facts.check_negation,
    instructions.check_sentence_kind,
    tenses.check_tense,
    roles.check_role,
    words.check_form,
    words.check_article,
    words.check_calque,
    words.check_small_word,
    words.check_lookalike,
    roles.check_reported,
    instructions.check_named_words,
    instructions.check_copy,
)


def breach(pair: Pair) -> str | None:
    return next(filter(None, (check(pair) for check in _CHECKS)), None) if pair.edits else None
