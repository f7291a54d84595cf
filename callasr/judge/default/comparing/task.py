"""What an exercise's prompt and responses show about how freely it may be answered."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from callasr.judge.default.reading.plain import spelt_out
from callasr.records import Exercise
from callasr.text.capitals import is_question
from callasr.text.inflection import family
from callasr.text.normalise import normalise
from callasr.text.word_classes import YES, carries_meaning

_ASKS_FREELY = re.compile(r"(?:^|[:.!] )(?:what|who|where|why|how)\b[^:.]*\?\s*$|\b(?:describe|picture|photo)\b", re.I)
_QUOTED = re.compile(
    r"[\"“„«‘]([^\"“”«»‘]{1,30})[\"”“»’]|(?<!\w)'([^']{1,30})'|\b(going[ -]to|will|would like)\b", re.I
)
_LONGEST_PROMPT = 1000  # characters that are read
_SAMPLE = 200  # responses
_KEY_SHARE = 0.6  # of them hold a key word


@dataclass(frozen=True, slots=True)
class Task:
    prompt: str  # normalised, with a space at each end
    is_open: bool  # a picture or an English question, which many sentences answer; other prompts fix the sentence
    is_exact: bool
    named: tuple[str, ...]  # words that the prompt tells the learner to use, and that every response has
    key_words: frozenset[str]  # in all their forms
    declines: bool  # some response opens with "no", and none with "yes"

    @classmethod
    def of(cls, exercise: Exercise, responses: Sequence[str]) -> Self:
        """The responses are plain."""
        prompt, sample = exercise.prompt[:_LONGEST_PROMPT], responses[:: -(-len(responses) // _SAMPLE)]
        quoted = {spelt_out(normalise("".join(parts)))[0] for parts in _QUOTED.findall(prompt)} - {""}
        counts = Counter(
            form
            for response in sample
            for form in {form for word in response.split() if carries_meaning(word) for form in family(word)}
        )
        openings = {response.partition(" ")[0] for response in sample}
        return cls(
            f" {spelt_out(normalise(prompt))[0]} ",
            bool(exercise.image or _ASKS_FREELY.search(prompt)) and not is_question(sample[0]),
            exercise.exact,
            tuple(sorted(words for words in quoted if all(f" {words} " in f" {response} " for response in sample))),
            frozenset(word for word, count in counts.items() if count >= _KEY_SHARE * len(sample)),
            "no" in openings and openings.isdisjoint(YES),
        )

    def takes_part(self, text: str) -> bool:
        """ "reading a book" answers "What is she doing?"."""
        return self.is_open and " doing " in self.prompt and text.partition(" ")[0].endswith("ing")
