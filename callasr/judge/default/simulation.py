"""Made-up answers to a course's prompts: what learners might say, and what a recogniser might make of it.

Every rate here is a round guess from general knowledge, not a measurement of any corpus.
"""

import random
from collections.abc import Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from callasr.judge.default.comparison import word_pairs
from callasr.judge.default.sounds import sounds
from callasr.text.inflection import family
from callasr.text.mistakes import likely_mistakes
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FACT_CLASSES, carries_meaning, members, word_class

_RIGHT_WORD = 0.92  # the chance that a learner gets past a word without a mistake
_MISHEARD_SHARE = 0.2  # of answers
_REPAIRED_SHARE = 0.1
_HESITANT_SHARE = 0.1
_SHORT_WORDS = ("a", "the", "to", "in", "is", "and", "for", "of", "it", "i", "some")
# So that even a course of one word has other words to confuse it with.
_EVERYDAY_WORDS = "house water friend school book money time big small old go come eat know not two ten monday"


class Simulator:
    def __init__(self, sentences: Sequence[str], pairs: frozenset[str]) -> None:
        self.random = random.Random(0)
        self._sentences, self._pairs = sentences, pairs
        self._vocabulary = sorted({*" ".join(sentences).split(), *_EVERYDAY_WORDS.split(), *_SHORT_WORDS})
        self._meaningful = [word for word in self._vocabulary if carries_meaning(word)]
        self._sounds = [sounds(word) for word in self._vocabulary]
        self._soundalikes = cache(self._find_soundalikes)

    def gets_right(self, sentence: str) -> bool:
        return self.random.random() < max(0.5, 0.9 * _RIGHT_WORD ** sentence.count(" "))

    def mistake(self, sentence: str) -> str:
        """A wrong answer by a learner who should have said the sentence."""
        kinds = [self._typical, self._slip, self._other_meaning, self._broken_off, self._other_answer]
        wrong = self.random.choices(kinds, [4, 2, 3, 1, 1])[0](sentence)
        return self.mistake(wrong) if wrong and self.random.random() < 0.3 else wrong

    def spoken(self, sentence: str) -> str:
        """The sentence, now and then after a false start or beside something unintelligible."""
        words = sentence.split()
        if not words or self.random.random() >= _HESITANT_SHARE:
            return sentence
        start = words[: self.random.randint(1, len(words))]
        return " ".join(self.random.choice([start + words, start + words, [UNKNOWN, *words], [*words, UNKNOWN]]))

    def heard(self, sentence: str, intended: str) -> str:
        """The sentence as a recogniser might write it. Its language model leans toward the course's sentences."""
        draw = self.random.random()
        if draw < _REPAIRED_SHARE:
            return intended
        if draw < _REPAIRED_SHARE + _MISHEARD_SHARE:
            return max((self._misheard(sentence) for _ in range(3)), key=self._fluency)
        return sentence

    def _misheard(self, sentence: str) -> str:
        words = sentence.split()
        while words:
            at, draw = self.random.randrange(len(words)), self.random.random()
            if draw < 0.45:
                words[at] = self.random.choice(self._soundalikes(words[at]))
            elif draw < 0.6:
                del words[min(at, self.random.randrange(len(words)), key=lambda index: len(words[index]))]
            elif draw < 0.7:
                words.insert(at, self.random.choice(_SHORT_WORDS))
            elif draw < 0.8:  # noise or another voice, before or after the answer
                words.insert(self.random.choice([0, len(words)]), self.random.choice(self._vocabulary))
            else:  # it loses its way, and ends as another answer does
                words[at:] = self.random.choice(self._sentences).split()[at - len(words) :]
            if self.random.random() < 0.6:
                break
        return " ".join(words)

    def _fluency(self, sentence: str) -> int:
        return -sum(pair not in self._pairs for pair in word_pairs(sentence))

    def _find_soundalikes(self, word: str) -> list[str]:
        closest = process.extract(sounds(word), self._sounds, scorer=Levenshtein.normalized_distance, limit=5)
        return [self._vocabulary[index] for _, _, index in closest if self._vocabulary[index] != word]

    def _typical(self, sentence: str) -> str:
        return self.random.choice(likely_mistakes(sentence) or [self._slip(sentence)])

    def _slip(self, sentence: str) -> str:
        """Any word dropped, added, inflected or replaced."""
        words = sentence.split()
        at = self.random.randrange(len(words))
        word = words[at]
        added = self.random.choice(self.random.choice([_SHORT_WORDS, self._vocabulary]))
        alike = self.random.choice(members(word_class(word)) or sorted(family(word)))
        words[at] = self.random.choice(["", f"{added} {word}", f"{word} {added}", alike, alike])
        return " ".join(" ".join(words).split())

    def _other_meaning(self, sentence: str) -> str:
        words = sentence.split()
        meaningful = [at for at, word in enumerate(words) if carries_meaning(word)]
        at = self.random.choice(meaningful or range(len(words)))
        if self.random.random() < 0.1:
            words.insert(at, "not")
        elif word_class(words[at]) in FACT_CLASSES:
            words[at] = self.random.choice(members(word_class(words[at])))
        else:
            words[at] = self.random.choice(self.random.choice([self._meaningful, self._soundalikes(words[at])]))
        return " ".join(words)

    def _broken_off(self, sentence: str) -> str:
        words = sentence.split()
        return " ".join(words[: self.random.randrange(len(words))])

    def _other_answer(self, _: str) -> str:
        return self.random.choice(self._sentences)
