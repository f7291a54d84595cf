"""Prompts and learners in the names of files and folders, such as "Anna - Frag die Rechnung (2).m4a"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby
from typing import NamedTuple

from callasr.course import Course
from callasr.records import Exercise, Utterance

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SEPARATORS = " \u00a0_-–—,;:+"
_ADDED_BY_PROGRAMS = re.compile(
    r"\(\d{1,2}\)"
    r"|(?<![^\W_])(?:copy(?: of)?|kopie(?: von)?|copie(?: de)?|take)(?:[ _-]?\d{1,2})?(?![^\W_])"
    r"|(?<!\d)20\d\d([-_.]?)[01]\d\1[0-3]\d(?:[ _T-]\d\d(?:[-_.:]?\d\d){1,2})?(?!\d)",  # a date, and a time
    re.IGNORECASE,
)
_LEADING_NUMBER = re.compile(r"\d+(?![^\W_])\.?")


class _Word(NamedTuple):
    text: str
    start: int
    end: int


class _Named(NamedTuple):
    exercise: Exercise
    before: str  # the rest of the name, as it is written
    after: str


def _kind(character: str) -> str:
    """Vowel signs, as in Devanagari, are marks to Unicode, and belong to their word."""
    return "digit" if character.isdigit() else "letter" if unicodedata.category(character)[0] in "LM" else ""


def _words(name: str) -> list[_Word]:
    """File names cannot hold all of a prompt's punctuation, so none of it counts."""
    words, start = [], 0
    for kind, characters in groupby(name, _kind):
        text = "".join(characters)
        if kind:
            words.append(_Word(unicodedata.normalize("NFKC", text).casefold(), start, start + len(text)))
        start += len(text)
    return words


def _joined(words: Sequence[_Word]) -> str:
    """Two numbers stay apart, or the second take of "Zahl 1" would answer "Zahl 12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(word.text for word in words))


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def _could_be_chance(words: Sequence[_Word]) -> bool:
    return len(words) == 1 or all(word.text.isdecimal() for word in words)


class _ExerciseNames:
    def __init__(self, course: Course) -> None:
        exact, loose = defaultdict(set), defaultdict(set)
        for exercise in course:
            for written in filter(None, (exercise.prompt, exercise.id)):
                exact[name := _joined(_words(written))].add(exercise.key)
                for spelling in (name, name.translate(_UMLAUTS)):
                    loose[_without_accents(spelling)].add(exercise.key)
        self._course, self._keys = course, {**loose, **exact}

    def find(self, name: str) -> _Named | None:
        """The longest prompt or id in the name. A single word could be there by chance, so it must stand alone."""
        words = _words(name)
        for start, end in sorted(combinations(range(len(words) + 1), 2), key=lambda span: span[0] - span[1]):
            part = words[start:end]
            if (keys := self._keys.get(_joined(part))) and not (len(part) < len(words) and _could_be_chance(part)):
                before, after = name[: part[0].start], name[part[-1].end :]
                return _Named(self._course.find(min(keys)), before, after) if len(keys) == 1 else None
        return None


def _learner(named: _Named, numbers_exercises: bool) -> str:
    before = named.before.rstrip('.([¿¡"“„«')
    after = named.after.lstrip('.?!)]"”“»')
    if numbers_exercises and (number := _LEADING_NUMBER.match(before)):
        before = before[number.end() :]
    before, after = (_ADDED_BY_PROGRAMS.sub("", part).strip(_SEPARATORS) for part in (before, after))
    after = re.sub(r"\A[(\[]([^()\[\]]*)[)\]]\Z", r"\1", after)
    if after.isdecimal() and (len(after) < 3 or any(map(str.isalpha, before))):  # a second take
        after = ""
    return " ".join(part for part in (before, after) if _words(part))


def _numbers_exercises(found: Sequence[_Named]) -> bool:
    """Whether a number at the start of the names goes with the exercise, as in "03 Zahl 1", or with the learner."""
    numbers = {
        (named.exercise.key, int(match[0].rstrip(".")))
        for named in found
        if (match := _LEADING_NUMBER.match(named.before))
    }
    return len(numbers) == len({key for key, _ in numbers})


def with_named_exercises(utterances: Sequence[Utterance], course: Course, top: str) -> Iterator[Utterance]:
    """Give each recording the exercise that it, or a folder above it, is named after. `top` is the last such folder."""
    find = cache(_ExerciseNames(course).find)
    files = [find(utterance.id.rpartition("/")[2]) for utterance in utterances]
    numbers_exercises = _numbers_exercises([named for named in files if named])
    for utterance, named in zip(utterances, files, strict=True):
        *folders, file = utterance.id.split("/")
        # A folder that is named after a prompt is no learner.
        others = [folder for folder in folders if not find(folder)]
        if named:
            learner = "/".join(others) if others != folders else utterance.speaker
            learner = learner or _learner(named, numbers_exercises)
        elif named := next(filter(None, map(find, [*reversed(folders), top])), None):
            learner = "/".join(others) or file
        yield replace(utterance, exercise=named.exercise, speaker=learner or None) if named else utterance
