"""Which prompt a recording answers, when no sheet says so."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rapidfuzz import fuzz, process

from callasr.course import Course
from callasr.records import Utterance

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NO_LEARNER = re.compile(r"\d+|copy|kopie|copie|take", re.IGNORECASE)  # what file managers and recorders add


class _Named(NamedTuple):
    prompt: str
    learner: str  # the other words of the name


def _words(name: str) -> list[str]:
    """File names cannot hold all of a prompt's punctuation, so none of it counts."""
    return re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", name))


def _joined(words: Sequence[str]) -> str:
    """Two numbers stay apart, or the second take of "Zahl 1" would answer "Zahl 12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words).casefold())


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


class _PromptNames:
    def __init__(self, course: Course) -> None:
        exact, loose = defaultdict(set), defaultdict(set)
        for exercise in course:
            exact[name := _joined(_words(exercise.prompt))].add(exercise.prompt)
            for spelling in (name, name.translate(_UMLAUTS)):
                loose[_without_accents(spelling)].add(exercise.prompt)
        self._prompts: dict[str, set[str]] = {**loose, **exact}

    def find(self, name: str) -> _Named | None:
        """The longest prompt in the name. One of a single word could be there by chance, so it must stand alone."""
        words = _words(name)
        for start, end in sorted(combinations(range(len(words) + 1), 2), key=lambda span: span[0] - span[1]):
            part, rest = words[start:end], words[:start] + words[end:]
            if (prompts := self._prompts.get(_joined(part))) and not (rest and _could_be_chance(part)):
                learner = " ".join(word.capitalize() for word in rest if not _NO_LEARNER.fullmatch(word))
                return _Named(min(prompts), learner) if len(prompts) == 1 else None
        return None


def _could_be_chance(words: Sequence[str]) -> bool:
    return len(words) == 1 or all(map(str.isdecimal, words))


def prompts_from_names(utterances: Iterable[Utterance], course: Course) -> Iterator[Utterance]:
    """Give each recording the prompt that it, or a folder above it, is named after."""
    find = cache(_PromptNames(course).find)
    for utterance in utterances:
        *folders, file = utterance.id.split("/")
        named_folders = {folder: named for folder in folders if (named := find(folder))}
        # A folder that is named after a prompt is no learner.
        learner = "/".join(folder for folder in folders if folder not in named_folders)
        if named := find(file):
            learner = learner if named_folders else utterance.speaker or ""
            yield replace(utterance, prompt=named.prompt, speaker=learner or named.learner or None)
        elif named_folders:
            yield replace(utterance, prompt=named_folders.popitem()[1].prompt, speaker=learner or file)
        else:
            yield utterance


class PromptGuesser:
    """Finds the prompt with the listed answer, right or wrong, that is most like what was said."""

    def __init__(self, course: Course) -> None:
        # A sentence that is right for one prompt and a listed mistake for another goes to the former.
        pairs = [(text, exercise.prompt) for exercise in course for text in exercise.responses]
        pairs += [(text, exercise.prompt) for exercise in course for text in exercise.mistakes]
        self._texts, self._prompts = zip(*pairs, strict=True)

    def guess(self, heard: str) -> str:
        return str(self._prompts[process.extractOne(heard, self._texts, scorer=fuzz.ratio)[2]])
