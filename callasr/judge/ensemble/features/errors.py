"""Counts of grammar errors (11) and of spelling errors (1).

The paper's counter is a neural model that predicts a word from its context, and reports where the learner wrote
another. Here the context model is the set of the course's trigrams: where a response leaves that set, the likeliest
one-word correction that brings it back names the error.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.reference import Reference, Response
from callasr.judge.ngrams import ngrams
from callasr.phonetics.dictionary import cmu_words
from callasr.text.inflection import forms
from callasr.text.word_classes import word_class

# The likelier corrections come first.
KINDS = (
    "noun_number",
    "agreement",
    "verb_form",
    "article",
    "preposition",
    "auxiliary",
    "pronoun",
    "word_order",
    "extra_word",
    "missing_word",
    "word_choice",
)
_EDGE = "#"
_FILE = "contexts.json"


class Errors(Group):
    names = (*(f"errors_{kind}" for kind in KINDS), "errors_spelling")

    def __init__(self, folder: Path) -> None:
        self._followers: dict[str, list[str]] = json.loads((folder / _FILE).read_bytes())
        self._dictionary = {*cmu_words(), *(word for words in self._followers.values() for word in words)}

    @staticmethod
    def build(references: Sequence[Reference], folder: Path) -> None:
        seen = {gram for reference in references for words in reference.responses for gram in ngrams(_pad(words), 3)}
        followers = defaultdict(list)
        for first, second, third in sorted(seen):
            followers[f"{first} {second}"].append(third)
        (folder / _FILE).write_text(json.dumps(followers))

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        rows: list[list[float]] = []
        for response in responses:
            counts = Counter(self._kinds(response.words))
            rows.append([*(counts[kind] for kind in KINDS), sum(w not in self._dictionary for w in response.words)])
        return rows

    def _kinds(self, sentence: Sequence[str]) -> Iterator[str]:
        words, at = _pad(sentence), 2
        while at < len(words):
            if words[at] in self._next(words, at):
                at += 1
            elif repairs := [repair for start in (at, at - 1) if start > 1 for repair in self._repairs(words, start)]:
                kind, words, at = min(repairs, key=lambda repair: KINDS.index(repair[0]))
                yield kind
            else:
                yield "word_choice"
                at += 3  # past every trigram that holds the word

    def _repairs(self, words: list[str], at: int) -> Iterator[tuple[str, list[str], int]]:
        """Each correction at that place which fits its context: its kind, the corrected words and where to go on."""
        word, expected = words[at], self._next(words, at)
        edits = [(_gap_kind(other, "missing_word"), [other], 0) for other in expected if other != _EDGE]
        if word != _EDGE:
            edits.append((_gap_kind(word, "extra_word"), [], 1))
            edits += [(_swap_kind(word, other), [other], 1) for other in expected if other not in (_EDGE, word)]
            if words[at + 1] != _EDGE:
                edits.append(("word_order", [words[at + 1], word], 2))
        for kind, new, dropped in edits:
            corrected = [*words[:at], *new, *words[at + dropped :]]
            end = min(at + len(new) + 2, len(corrected))
            if all(corrected[place] in self._next(corrected, place) for place in range(at, end)):
                yield kind, corrected, end

    def _next(self, words: Sequence[str], at: int) -> list[str]:
        return self._followers.get(f"{words[at - 2]} {words[at - 1]}", [])


def _pad(words: Sequence[str]) -> list[str]:
    return [_EDGE, _EDGE, *words, _EDGE]


def _gap_kind(word: str, otherwise: str) -> str:
    return word_class(word) if word_class(word) in KINDS else otherwise


def _swap_kind(heard: str, expected: str) -> str:
    verb = forms(expected, "verb")
    if heard in forms(expected, "noun") and word_class(expected) == "content":
        return "noun_number"
    if heard in verb:
        return "agreement" if {heard, expected} & set(verb[4:]) else "verb_form"
    return _gap_kind(heard, "word_choice") if word_class(heard) == word_class(expected) else "word_choice"
