"""What an exercise leads us to expect of a piece of a recording. It needs no graph and no estimating."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from callasr.asr.decode.edits import edits
from callasr.asr.decode.rivals import departure_cost
from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.hybrid import PhoneSpelling
from callasr.asr.listening.trellis import Sentence
from callasr.asr.model import Model
from callasr.records import Exercise
from callasr.text.inflection import related
from callasr.text.short_forms import contract, expand_contractions
from callasr.text.slots import has_slot, is_slot
from callasr.text.word_classes import carries_meaning, word_class

_NEAREST = 3  # of the listed answers are tried for each listener's text
_MOST_WORDS = 150  # no piece holds more
_LISTED_MISTAKE_COST = 1.5
_ACCENT_COST = 16.0
_ONE_LISTENER = 0.8  # its margins are smaller than those of two, so the costs of changes are too
_NAME_LEEWAY = 0.5  # the share of a name's phones in which the second listener's spelling of it may be off


def _filled(listed: Sentence, heard: Sentence) -> Sentence:
    """With the words heard in each slot's place."""
    for edit in reversed(edits(listed, heard)):
        slots = [at for at in range(edit.start, edit.end) if is_slot(listed[at])]
        if slots:
            before, after = slots[0] - edit.start, edit.end - slots[-1] - 1
            # Listed words that border on the slot were misheard or are wrong, if enough other words are there.
            own = edit.words[before : max(len(edit.words) - after, 0)] or edit.words
            listed = listed[: slots[0]] + own + listed[slots[-1] + 1 :]
    return listed


def _parts(listed: Sentence, heard: Sentence) -> Iterator[Sentence]:
    """The stretch of a long text that a piece holds. Its ends may be a word or two off, so the sound decides."""
    found = fuzz.partial_ratio_alignment(heard, listed) if 0 < len(heard) < len(listed) else None
    if found is None:
        yield listed
        return
    for start in range(max(found.dest_start - 2, 0), found.dest_start + 3):
        yield from (listed[start:end] for end in range(max(found.dest_end - 2, start + 1), found.dest_end + 3))


def _nearest(texts: Sequence[str], heard: Sequence[Sentence], is_whole: bool) -> Iterator[Sentence]:
    for words in heard:
        for text, _, _ in process.extract(" ".join(words), texts, scorer=fuzz.ratio, limit=_NEAREST):
            listed = _filled(tuple(text.split()), words) if has_slot(text) else tuple(text.split())
            yield from (
                part for part in ([listed] if is_whole else _parts(listed, words)) if 0 < len(part) <= _MOST_WORDS
            )


class Expectation:
    """A sentence is either general English, or a listed answer with some changes. `heard` are the listeners' own."""

    def __init__(
        self,
        exercise: Exercise,
        heard: Sequence[Sentence],
        is_whole: bool,
        model: Model,
        lm: GeneralLm,
        spelling: PhoneSpelling,
    ) -> None:
        responses = list(_nearest(exercise.responses, heard, is_whole))
        # "it's" is as right as the listed "it is", and must not lose to "it".
        changes = () if exercise.exact else (contract, expand_contractions)
        alike = [tuple(change(" ".join(response)).split()) for response in responses for change in changes]
        self.responses = list(dict.fromkeys(responses + alike))
        self.mistakes = list(dict.fromkeys(_nearest(exercise.mistakes, heard, is_whole)))
        self._listed = frozenset(exercise.responses)
        self._lm, self._spelling, self._weight = lm, spelling, model.decoding.prompt_weight
        self._scale = 1.0 if model.second_listener.name else _ONE_LISTENER
        self._heard = heard if model.second_listener.name else ()  # one listener alone would only confirm itself
        self._topic = {word for response in self.responses for word in response if word_class(word) == "content"}
        self._accented: dict[str, bool] = {}

    def lm_cost(self, sentence: Sentence) -> float:
        general = sum(self._lm.costs(sentence))
        if not (self._weight and self.responses):
            return general
        general += _ACCENT_COST * sum(map(self._is_accented, sentence))
        if sentence in self.responses or " ".join(sentence) in self._listed:
            changed = 0.0
        elif sentence in self.mistakes:
            changed = _LISTED_MISTAKE_COST
        else:
            nearest = min(self.responses, key=lambda listed: Levenshtein.distance(listed, sentence))
            changed = self._scale * departure_cost(nearest, sentence, self._heard, self._lm, self._spelling)
        low, high = sorted((changed - math.log(self._weight), general - math.log(1 - self._weight)))
        return low - math.log1p(math.exp(low - high))

    def respellings(self, written: Sequence[Sentence]) -> dict[Sentence, Sentence]:
        """Where the second listener wrote a listed word otherwise but meant the same sounds, as with names.

        Its best text comes first. The others count only for words whose sounds the course gives.
        """
        found: dict[Sentence, Sentence] = {}
        texts = written if self._spelling.added else written[:1]
        for (rank, text), listed in product(enumerate(texts), self.responses):
            for edit in edits(listed, text):
                old = listed[edit.start : edit.end]
                new = self._without_extras(old, edit.words)
                counts = old and new and (not rank or any(word in self._spelling.added for word in old))
                if counts and (self._spelling.sound_alike(old, new) or self._is_name(old, new)):
                    found.setdefault(old, new)
        return found

    def _is_accented(self, word: str) -> bool:
        """In an answer about the bill, "bell" is most likely "bill", whatever the other words are."""
        if word not in self._accented:
            self._accented[word] = (
                word not in self._topic
                and word_class(word) == "content"
                and any(
                    self._spelling.accent_explains(word, meant) and not related(word, meant) for meant in self._topic
                )
            )
        return self._accented[word]

    def _is_name(self, old: Sentence, new: Sentence) -> bool:
        """It cannot know how to spell a rare word, so the DNN-HMM alone decides about one."""
        if len(old) > 1 or (old[0] not in self._spelling.added and self._lm.knows(old[0])):
            return False
        return self._unlikeness(old[0], new) <= _NAME_LEEWAY

    def _without_extras(self, old: Sentence, new: Sentence) -> Sentence:
        """A small word beside a name, as in "to the valencia", is the learner's and no part of its spelling."""
        if len(old) != 1 or len(new) < 2:
            return new
        shorter = [rest for rest, end in ((new[1:], new[0]), (new[:-1], new[-1])) if not carries_meaning(end)]
        return min((new, *shorter), key=lambda words: self._unlikeness(old[0], words))

    def _unlikeness(self, word: str, others: Sentence) -> float:
        phones = [phone for other in others for phone in self._spelling.pronunciations(other)[0]]
        return min(Levenshtein.normalized_distance(way, phones) for way in self._spelling.pronunciations(word))
