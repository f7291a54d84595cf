"""What the scorer learns from a recording: the corpus's phones, the dictionary's, and texts with one wrong sound."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from callasr.asr.listening.hybrid import PhoneSpelling
from callasr.asr.listening.listeners import Heard, Listeners
from callasr.asr.listening.trellis import Segment, Trellis
from callasr.asr.model import Model
from callasr.asr.pronunciation.features import PhoneDescriber, PhoneFeatures
from callasr.asr.pronunciation.rivals import phone_and_place
from callasr.audio import stream_utterance
from callasr.phonetics.phones import PHONES, Pronunciation
from callasr.pronunciation.train.near_words import NearWord, confusions, near_words
from callasr.pronunciation.train.ratings import WELL_SAID, Rating
from callasr.records import Utterance

_FAULTS = 3  # of each kind, for a recording
_Text = tuple[list[str], list[Pronunciation], list[NDArray[np.float32]]]  # words, their phones and those' scores


@dataclass(frozen=True)
class Example:
    kind: str  # "corpus", "dictionary", or with a made-up fault: "swapped" or "confused"
    speaker: str
    features: PhoneFeatures
    word_scores: Sequence[NDArray[np.float32]]  # of each word's phones; NaN where the experts rated no such phone
    sentence: tuple[float, ...]

    @property
    def is_made_up(self) -> bool:
        return self.kind in ("swapped", "confused")


class ExampleMaker:
    def __init__(self, model: Model) -> None:
        self.listeners = Listeners(model)
        assert self.listeners.ctc
        self.describer = PhoneDescriber(self.listeners.acoustic, self.listeners.ctc)
        self._spelling = PhoneSpelling(self.listeners.acoustic, {})

    def hear(self, utterance: Utterance) -> list[Heard]:
        return list(self.listeners.hear(stream_utterance(utterance)))

    def align(self, heard: Heard, pronunciations: Sequence[Pronunciation]) -> list[Segment] | None:
        """Of exactly these phones, if they fit."""
        names = tuple(" ".join(phones) for phones in pronunciations)
        trellis = Trellis(heard.loglikes, PhoneSpelling(self.listeners.acoustic, {n: [n.split()] for n in names}))
        return trellis.align(names) if trellis.fits(names) else None

    def examples(self, utterance: Utterance, rating: Rating) -> Iterator[Example]:
        """None for a recording that is silent, or so long that it is cut into pieces."""
        for heard in (heard for heard in self.hear(utterance) if heard.piece.is_whole):
            for kind, (words, pronunciations, scores) in self._texts(heard, rating, random.Random(utterance.id)):
                if segments := self.align(heard, pronunciations):
                    features = self.describer.describe(heard, tuple(words), segments)
                    yield Example(kind, utterance.speaker or utterance.id, features, scores, rating.sentence)

    def _texts(self, heard: Heard, rating: Rating, rng: random.Random) -> Iterator[tuple[str, _Text]]:
        words = [word.text for word in rating.words]
        yield "corpus", (words, [w.phones for w in rating.words], [w.scores_of(w.phones) for w in rating.words])

        if not (trellis := Trellis(heard.loglikes, self._spelling)).fits(tuple(words)):
            return
        segments = trellis.align(tuple(words))
        said = [
            tuple(PHONES[phone_and_place(segment.symbol)[0]] for segment in segments if segment.word == at)
            for at in range(len(words))
        ]
        scores = [word.scores_of(phones) for word, phones in zip(rating.words, said, strict=True)]
        yield "dictionary", (words, said, scores)

        def with_fault(at: int, near: NearWord) -> _Text:
            new_words, new_said, new_scores = [*words], [*said], [*scores]
            new_words[at], new_said[at], new_scores[at] = near.word, near.phones, scores[at].copy()
            new_scores[at][near.position] = 0
            return new_words, new_said, new_scores

        for kind, rivals in {"swapped": near_words, "confused": confusions}.items():
            by_phone = defaultdict(list)  # so that rare phones are asked for as often as common ones
            for at, word in enumerate(words):
                for near in rivals(word, said[at]):
                    if scores[at][near.position] >= WELL_SAID:
                        by_phone[near.phones[near.position]].append((at, near))
            for options in rng.sample(list(by_phone.values()), min(_FAULTS, len(by_phone))):
                yield kind, with_fault(*rng.choice(options))
