"""The tense, modal and voice of each verb in a plain sentence, found from word lists alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from callasr.text.capitals import is_question
from callasr.text.inflection import forms, related
from callasr.text.word_classes import ADVERBS, AUXILIARIES, BE, MODALS, SUBJECTS, word_class

_SAME_MODAL = {"cannot": "can", "shall": "will", "may": "might"}
_BEFORE_TO = {  # each makes a modal of itself and "to"
    **dict.fromkeys(("have", "has", "had", "got", "need", "needs", "needed"), "must"),
    **{"going": "will", "able": "can", "allowed": "can", "ought": "should", "used": ""},
}
_PAST = ("was", "were", "did", "had", "needed", "used")
_BEFORE_NOUN = ("article", "determiner", "preposition", "number", "ordinal", "colour")
_ADJECTIVES = (
    "interesting",
    "boring",
    "exciting",
    "amazing",
    "tiring",
    "annoying",
    "relaxing",
    "surprising",
    "missing",
)
_LONGEST_SUBJECT = 5


class Verb(NamedTuple):
    """`tenses` holds several for "they put", and none for a verb after "to" or a bare -ing form."""

    lemma: str
    tenses: frozenset[str]  # of "present", "past", "present progressive", "past perfect" and so on
    modal: str = ""
    passive: bool = False


@lru_cache(maxsize=1 << 14)
def verbs(sentence: str) -> tuple[Verb, ...]:
    """A noun that could be a verb may pass for one, which does no harm: it does so in the response too."""
    words = [word for word in sentence.split() if word not in ADVERBS and word not in ("not", "never", "very", "quite")]
    if is_question(sentence):
        words = _in_statement_order(words)
    found, at = [], 0
    while at < len(words):
        before = words[at - 1] if at else ""
        end = _end_of_group(words, at)
        if end > at + 1 or _is_auxiliary(words[at]):
            found.append(_conjugated(words[at:end], finite=before != "to"))
        elif _paradigm(words[at]) and (before == "to" or word_class(before) not in _BEFORE_NOUN):
            found.append(_lone(words[at], before))
        at = end
    if " not have to " in sentence or " not need to " in sentence:  # far from "must not"
        return tuple(verb._replace(modal="need not") if verb.modal == "must" else verb for verb in found)
    return tuple(found)


def _is_auxiliary(word: str) -> bool:
    return word in AUXILIARIES or word == "cannot"


def _paradigm(word: str) -> tuple[str, ...]:
    is_open = word_class(word) in ("content", "request verb", "auxiliary") and word not in (*MODALS, *_ADJECTIVES)
    return forms(word, "verb") if is_open else ()


def _takes(auxiliary: str, word: str) -> bool:
    """Whether the word is in the form that follows that auxiliary."""
    if not (paradigm := _paradigm(word)) or word in ("am", "is", "are"):
        return False
    if auxiliary in BE:
        # "he is cut the paper" has no participle, but "it is being cut" has.
        return word in paradigm[2:4] and (word != paradigm[0] or auxiliary in ("being", "been"))
    if auxiliary in ("have", "has", "had"):
        return word == paradigm[2]
    return word == paradigm[0] and (_is_auxiliary(auxiliary) or auxiliary == "to")


def _in_statement_order(words: list[str]) -> list[str]:
    """ "does she play" is "she does play"."""
    at = next((at for at, word in enumerate(words) if _is_auxiliary(word)), len(words))
    for end in range(at + 2, min(at + 2 + _LONGEST_SUBJECT, len(words))):
        if _takes(words[at], words[end]) and word_class(words[end - 1]) not in _BEFORE_NOUN:
            return [*words[:at], *words[at + 1 : end], words[at], *words[end:]]
    return words


def _end_of_group(words: Sequence[str], at: int) -> int:
    while at + 1 < len(words):
        word, following = words[at], words[at + 1]
        if word in _BEFORE_TO and following == "to" and at + 2 < len(words) and _takes("to", words[at + 2]):
            at += 2
        elif _is_auxiliary(word) and (_takes(word, following) or (word in BE and following == "able")):
            at += 1
        else:
            break
    return at + 1


def _conjugated(group: Sequence[str], finite: bool) -> Verb:
    main, first = group[-1], group[0]
    lemma = (_paradigm(main) or (main,))[0]
    tense, modal, passive = "past" if first in _PAST else "present", "", False
    if first in (*MODALS, "cannot") and list(group) not in (["would", "like"], ["would", "love"]):
        modal = _SAME_MODAL.get(first, first)
    if "to" in group:
        at = group.index("to")
        modal, group = modal or _BEFORE_TO[group[at - 1]], group[at + 1 :]
    if modal == "can" and tense == "past":
        modal, tense = "could", "present"
    if list(group) in (["have", "got"], ["has", "got"]):
        lemma = "have"
    elif any(word in ("have", "has", "had") for word in group[:-1]):
        tense += " perfect"
    elif any(word in BE for word in group[:-1]) and any(word.endswith("ing") for word in group[1:]):
        tense += " progressive"
    if len(group) > 1 and group[-2] in BE:
        passive = not main.endswith("ing")
    return Verb(lemma, frozenset([tense] if finite and first not in ("be", "been", "being") else []), modal, passive)


def _lone(word: str, before: str) -> Verb:
    base, past, participle, _, third_person = _paradigm(word)
    tenses = set()
    is_adjective = word == participle and any(related(before, verb) for verb in ("feel", "get", "look", "seem"))
    if before != "to" and not is_adjective and not (word == base and before in ("and", "or")):
        if word == third_person or (word == base and not (word == past and before in SUBJECTS[2:5])):
            tenses.add("present")
        if word == past:
            tenses.add("past")
    return Verb(base, frozenset(tenses))
