"""The 46 features that need no labels, from models of one course."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np

from callasr.cache import cached
from callasr.course import Course
from callasr.errors import InputError
from callasr.judge.cleaning import clean
from callasr.judge.ensemble.features.embeddings import Embeddings
from callasr.judge.ensemble.features.errors import Errors
from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.features.language_models import AnswerModels, CourseModels, PromptModels
from callasr.judge.ensemble.features.lengths import Lengths
from callasr.judge.ensemble.features.matching import Matching
from callasr.judge.ensemble.features.parse_score import ParseScore
from callasr.judge.ensemble.features.prompt_words import PromptWords
from callasr.judge.ensemble.features.topics import Topics
from callasr.judge.ensemble.features.vectors import Matrix
from callasr.judge.ensemble.reference import Reference, Response, sample_of, translations_of
from callasr.judge.parsing import Parse, Token, parse
from callasr.progress import log, track
from callasr.records import Exercise

GROUPS: tuple[type[Group], ...] = (
    CourseModels,
    PromptModels,
    Matching,
    Embeddings,
    Topics,
    PromptWords,
    Lengths,
    ParseScore,
    Errors,
)
NAMES = (*AnswerModels.names, *(name for group in GROUPS for name in group.names))

_PARSES = "parses.json.gz"
_MOST_REMEMBERED = 100_000  # rows


def responses_of(texts: Sequence[str]) -> list[Response]:
    cleaned = [clean(text) for text in texts]
    return [
        Response(text.split(), one.text.split(), one.unrecognised, parsed)
        for text, one, parsed in zip(texts, cleaned, parse(one.text for one in cleaned), strict=True)
    ]


class CourseFeatures:
    def __init__(self, course: Course, folder: Path) -> None:
        self.folder = folder
        self._exercises = {exercise.key: exercise for exercise in course}
        self._measuring = Lock()
        self._groups = [group(folder) for group in GROUPS]
        self._parses = json.loads(gzip.decompress((folder / _PARSES).read_bytes()))
        self._rows: dict[tuple[str, ...], Matrix] = {}

    def measure(self, exercises: Sequence[Exercise], responses: Sequence[Response]) -> Matrix:
        """A row for each response. Learners repeat each other, so each distinct one is measured once."""
        for exercise in exercises:
            if self._exercises.get(exercise.key) != exercise:
                raise InputError("the ensemble judges only its course's exercises. Use the default judge for others.")
        with self._measuring:
            return self._measure(exercises, responses)

    def _measure(self, exercises: Sequence[Exercise], responses: Sequence[Response]) -> Matrix:
        if len(self._rows) > _MOST_REMEMBERED:
            self._rows.clear()
        keys = [(exercise.key, *response.raw) for exercise, response in zip(exercises, responses, strict=True)]
        new: dict[str, dict[tuple[str, ...], Response]] = defaultdict(dict)
        for key, response in zip(keys, responses, strict=True):
            if key not in self._rows:
                new[key[0]][key] = response
        for name, by_key in track(new.items(), "Features"):
            reference = self._reference(self._exercises[name])
            rows = np.hstack([group.measure(list(by_key.values()), reference) for group in self._groups])
            self._rows.update(zip(by_key, rows, strict=True))
        # Rounding removes the last bits, which depend on how many rows were multiplied together.
        return np.array([self._rows[key] for key in keys]).round(6)

    def _reference(self, exercise: Exercise) -> Reference:
        sample, translations = (
            [Parse(tuple(Token(*token) for token in tokens)) for tokens in part] for part in self._parses[exercise.key]
        )
        return Reference(exercise, sample, translations)


@lru_cache(maxsize=1)
def features_of(course: Course) -> CourseFeatures:
    """From the user's cache, where the models are built once for each course."""
    return CourseFeatures(course, cached(f"ensemble/{course.digest}", lambda folder: _build(course, folder)))


def _build(course: Course, folder: Path) -> None:
    log.info("Parsing the course and training its feature models (once) ...")
    references = [
        Reference(exercise, parse(sample_of(exercise)), parse(translations_of(exercise)))
        for exercise in track(list(course), "Parsing")
    ]
    parses = {
        reference.exercise.key: [[one.tokens for one in part] for part in (reference.sample, reference.translations)]
        for reference in references
    }
    (folder / _PARSES).write_bytes(gzip.compress(json.dumps(parses).encode(), compresslevel=5, mtime=0))
    for group in GROUPS:
        group.build(references, folder)
