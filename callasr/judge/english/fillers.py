"""Whether what a learner put in a slot is what the slot describes."""

import math
import re

from callasr.judge.english.encoder import entailment_network
from callasr.judge.english.meaning import entailment
from callasr.judge.english.vocabulary import may_be_name
from callasr.text.inflection import paradigms
from callasr.text.word_classes import word_class

_FITS, _DOUBTFUL, _DOES_NOT_FIT = 0.98, 0.2, 0.02
_EVEN, _CLEAR = 2.5, 5.0  # log-ratios of entailment to contradiction: an even chance, and no need to ask again

_ANYTHING = re.compile(r"(some|any)thing( (you|i|he|she|we|they) .*)?|an? (thing|noun|word|sentence|answer)|\w+ else")
_OWNER = re.compile(r"^(your|my|his|her|their|our) (favou?rite )?")
VERB_FORMS = {"do": 0, "did": 1, "done": 2, "doing": 3, "does": 4}  # the place in a verb's paradigm
_AUXILIARY_FORMS = {"don't": 0, "didn't": 1, "were": 1, "wasn't": 1, "weren't": 1, "couldn't": 1, "doesn't": 4}
_BEFORE_VERB = re.compile(r"(not|never|always|often|usually|sometimes|just|also|already|first|then|\w{3,}ly)")
_WORDS_IN_NAMES = {
    "will",
    "may",
    "june",
    "april",
    "august",
    "hope",
    "joy",
    "faith",
    "brown",
    "green",
    "white",
    "mister",
}


def _has_verb_form(filler: str, index: int) -> bool:
    word = next((word for word in filler.split() if not _BEFORE_VERB.fullmatch(word)), filler.split()[0])
    if word in _AUXILIARY_FORMS:
        return _AUXILIARY_FORMS[word] == index
    if not paradigms(word):  # a new verb, such as "vlogging"
        return index > 0 and word.endswith(("ed", "ed", "ing", "s")[index - 1])
    verbs = [found.forms for found in paradigms(word) if found.part_of_speech == "verb"]
    # The table lists "learnt" only as a participle.
    return any(word == forms[index] or (index == 1 and word == forms[2] and word.endswith("t")) for forms in verbs)


def _name_fit(word: str) -> float:
    if word in _WORDS_IN_NAMES:
        return _FITS
    if word_class(word) != "content":
        return _DOES_NOT_FIT
    is_ordinary = paradigms(word) and len(entailment_network().vocabulary.pieces(word)) == 1
    return _FITS if may_be_name(word) or not is_ordinary else _DOUBTFUL


def _log_ratio(premise: str, hypothesis: str) -> float:
    """The model is often neutral about what kind a thing is, but it does tell the right kind from a wrong one."""
    found = entailment(premise, hypothesis)
    return math.log(found.entails / found.contradicts)


def slot_fit(filler: str, description: str) -> float:
    """The probability that the normalised filler is what the description says: "a colour", "doing something".

    The rest of the answer is left out, since "my favourite food is ..." would make a food of anything.
    """
    description = _OWNER.sub("a ", description)
    words = description.split()
    if not filler:
        return _DOES_NOT_FIT
    if not words or _ANYTHING.fullmatch(description):
        return _FITS
    if words[0] in VERB_FORMS or words[-1] == "verb":
        return _FITS if _has_verb_form(filler, VERB_FORMS.get(words[0], 0)) else _DOES_NOT_FIT
    if words[-1] in ("name", "surname", "nickname"):
        return min(map(_name_fit, filler.split())) if len(filler.split()) <= 5 else _DOES_NOT_FIT
    ratio = _log_ratio(f"it is {filler}", f"it is {description}")
    if ratio < _CLEAR:
        ratio = max(ratio, _log_ratio(filler, f"{filler} is {description}") - 1)
    return 1 / (1 + math.exp(_EVEN - ratio))
