"""What a learner might say in place of a listed sentence, and how likely each of those rivals is."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import product

from rapidfuzz.distance import Levenshtein

from callasr.asr.decode.edits import Edit, edits
from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.hybrid import PhoneSpelling
from callasr.asr.listening.trellis import Sentence
from callasr.lm.ngram import START
from callasr.phonetics.likeness import SoundAlikes
from callasr.text.inflection import family, paradigms, regular_form, related
from callasr.text.mistakes import likely_mistakes
from callasr.text.word_classes import BE, FILLERS, carries_meaning, word_class

_ALIKES_FOR_A_WORD = 4

# What each change to a listed sentence costs, in natural logs. Fitted, with the judge's allowance, to tell what was
# said from what was listed: on held-out training speakers, and on other real and synthetic voices in noise.
_COSTS = {
    "hesitation": 2.0,
    "spelling": 30.0,  # it sounds the same, so it is no rival
    "dropped ending": 3.8,
    "by rule": 4.9,
    "added function": 3.2,
    "dropped function": 4.8,
    "dropped content": 10.3,
    "one sound": 6.6,
    "negation": 11.1,
    "form": 5.2,
    "same class": 5.6,
    "word": 15.4,
    "rare word": 0.0,  # the DNN-HMM writes a rare word for a common one only if it hears it well, so the sound decides
    "accent": 18.2,
    "other": 25.2,
}
# These also cost what the LM holds against them, since a sensible other word is likelier than an odd one.
_WITH_NEW_WORDS = {"one sound", "word", "accent", "other"}
_MOST_ODDNESS = 10.0
_TYPICAL_BONUS = 2.5
_HEARD_BONUS, _WITH_HEARD_BONUS = 3.5, {"one sound", "word", "negation"}  # for a word that a listener wrote unprompted
_LEAVING_THE_SCRIPT = 8.0  # a run of the learner's own words costs at least this more than in general English


@lru_cache(maxsize=4096)
def _by_rule(word: str) -> list[str]:
    """What a learner makes of an irregular form, such as "buyed". Neither listener would think of it."""
    made = (regular_form(forms[0], kind, forms.index(word)) for kind, forms in paradigms(word) if word not in BE)
    return sorted({form for form in made if not related(form, word)})


@lru_cache(maxsize=256)
def _typical(listed: Sentence) -> tuple[Sentence, ...]:
    by_rule = ((*listed[:at], form, *listed[at + 1 :]) for at, word in enumerate(listed) for form in _by_rule(word))
    return (*(tuple(mistake.split()) for mistake in likely_mistakes(" ".join(listed))), *by_rule)


def near_rivals(listed: Sentence, lm: GeneralLm, alikes: SoundAlikes, spelling: PhoneSpelling) -> Iterator[Sentence]:
    """With a typical mistake, or with one word dropped, negated, in another form or one sound off."""
    yield from _typical(listed)
    for at, word in enumerate(listed):
        history = (START, START, *listed)[at : at + 2]
        similar = alikes.near(spelling.pronunciations(word)[0])
        others = {*nsmallest(_ALIKES_FOR_A_WORD, similar, key=lambda other: lm.word_cost(*history, other))}
        others.update(filter(lm.knows, (*family(word), f"{word}n't")))
        for other in [(), *((other,) for other in sorted(others))]:
            yield listed[:at] + other + listed[at + 1 :]


def _kind_of(edit: Edit, listed: Sentence, spelling: PhoneSpelling) -> str:
    old, new = listed[edit.start : edit.end], tuple(word for word in edit.words if word not in FILLERS)
    if old == new or (not old and new in (listed[edit.start - len(new) : edit.start], listed[edit.end :][: len(new)])):
        return "hesitation"
    if spelling.sound_alike(old, new):
        return "spelling"
    if max(len(old), len(new)) > 1:
        return "other"
    if "negation" in map(word_class, old + new):
        return "negation"
    if not new:
        return "dropped content" if carries_meaning(old[0]) else "dropped function"
    if not old:
        return "other" if carries_meaning(new[0]) else "added function"
    if new[0] in _by_rule(old[0]):
        return "by rule"
    if related(old[0], new[0]) or old[0].partition("'")[0] == new[0].partition("'")[0]:
        return "dropped ending" if len(new[0]) < len(old[0]) and new[0][:2] == old[0][:2] else "form"
    if spelling.accent_explains(old[0], new[0]):
        return "accent"
    if word_class(old[0]) == word_class(new[0]) != "content":
        return "same class"
    pairs = product(spelling.pronunciations(old[0]), spelling.pronunciations(new[0]))
    return "one sound" if any(Levenshtein.distance(*pair) == 1 for pair in pairs) else "word"


def _changes(
    listed: Sentence, said: Sentence, heard: Sequence[Sentence], lm: GeneralLm, spelling: PhoneSpelling
) -> Iterator[tuple[Edit, str]]:
    for edit in edits(listed, said):
        kind = _kind_of(edit, listed, spelling)
        if kind == "one sound" and not all(map(lm.knows, edit.words)):
            kind = "accent"  # it is no other word, but only a way to say this one
        elif kind == "word" and lm.is_rare(edit.words[0]) and not lm.is_rare(listed[edit.start]):
            kind = "rare word" if _is_among(edit, heard[:1]) else kind
        yield edit, kind


def _is_among(edit: Edit, heard: Sequence[Sentence]) -> bool:
    return bool(edit.words) and any(set(edit.words) <= set(sentence) for sentence in heard)


def departure_cost(
    listed: Sentence, said: Sentence, heard: Sequence[Sentence], lm: GeneralLm, spelling: PhoneSpelling
) -> float:
    """How much less likely a learner is to say this than the listed sentence.

    `heard` are the listeners' own sentences, the DNN-HMM's first.
    """
    changes, costs = list(_changes(listed, said, heard, lm, spelling)), lm.costs(said)
    oddness = min(max(sum(costs) - sum(lm.costs(listed)), 0), _MOST_ODDNESS)
    total = oddness if any(kind in _WITH_NEW_WORDS for _, kind in changes) else 0
    total += sum(_COSTS[kind] for _, kind in changes) - _TYPICAL_BONUS * (said in _typical(listed))
    total -= _HEARD_BONUS * sum(kind in _WITH_HEARD_BONUS and _is_among(edit, heard) for edit, kind in changes)
    own_words = [sum(costs[edit.at :][: len(edit.words)]) for edit, kind in changes if kind == "other"]
    return max(total, sum(own_words) + _LEAVING_THE_SCRIPT * len(own_words))
