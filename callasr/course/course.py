"""A course: prompts, and the answers that are right for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

from callasr import files
from callasr.course.exercises import ExerciseMaker
from callasr.course.ids import with_fit_ids
from callasr.course.prompts import loose, tidy
from callasr.course.reading import read_source
from callasr.errors import InputError
from callasr.formats.lexicon import add_pronunciation
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.phonetics.phones import Pronunciation, PronunciationTable
from callasr.records import Exercise
from callasr.text.slots import is_slot


class Course:
    """Exercises in the file's order. Those that share an id are merged, as are those with one prompt and no id."""

    def __init__(
        self,
        exercises: Iterable[Exercise],
        pronunciations: Mapping[str, Sequence[Pronunciation]] | None = None,
        title: str | None = None,
    ) -> None:
        self.pronunciations: PronunciationTable = {word: list(known) for word, known in (pronunciations or {}).items()}
        groups = defaultdict(list)
        for exercise in exercises:
            groups[tidy(exercise.key)].append(exercise)
        self._exercises = {
            key: _merged(group, group[0].id and key, self.pronunciations) for key, group in groups.items()
        }
        self._by_prompt: dict[str, list[Exercise]] = {}
        for exercise in self:
            self._by_prompt.setdefault(loose(exercise.prompt), []).append(exercise)
        self._joint: dict[str, Exercise] = {}
        self.title = title
        self.doubts: list[str] = []  # questions for the teacher, which `callasr check` asks

    @classmethod
    def load(cls, path: str | PathLike[str], *, encoding: str | None = None, on_problem: OnProblem = stop) -> "Course":
        """Read a course in YAML, a spreadsheet, or the shared task's grammar XML."""
        path = Path(path)
        source = read_source(path, encoding, on_problem)
        if not source.units:
            raise InputError(
                'the course has no exercises. List them under "exercises:", or in the rows of a sheet.', path
            )
        pronunciations: PronunciationTable = {}
        for word, phones in source.pronunciations:
            try:
                add_pronunciation(pronunciations, word, phones.text, path, phones.line or 1)
            except InputError as problem:
                on_problem(problem)
        made = ExerciseMaker(path, on_problem).exercises(source.units)
        course = cls(with_fit_ids(made, source.version, path, on_problem), pronunciations, source.title)
        course.doubts = [f"{path}, line {line}: {text}" for text, line in source.doubts]
        if source.version == 1:
            course._join_shared_prompts(path)
        return course

    def _join_shared_prompts(self, path: Path) -> None:
        """Version 1 merged exercises by prompt, so its sheets name a prompt and mean all that have it."""
        groups = defaultdict(list)
        for exercise in self:
            groups[exercise.prompt].append(exercise)
        for prompt, group in groups.items():
            if len(group) > 1 and not any(exercise.image for exercise in group):
                self._joint[prompt] = _merged(group, None, self.pronunciations)
                self.doubts.append(
                    f"{path}: {len(group)} exercises have the prompt {quoted(prompt)}. Should an answer that names "
                    'no id be right for any of them? If not, start the file with "version: 2".'
                )

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self._exercises.values())

    def __len__(self) -> int:
        return len(self._exercises)

    def find(self, prompt: str, origin: str | None = None) -> Exercise:
        """The exercise with this id, or with this prompt whatever its spacing, case or Unicode form.

        `origin` names the row in an error.
        """
        if exercise := self._exercises.get(prompt) or self._exercises.get(tidy(prompt)):
            return exercise
        alike = self._by_prompt.get(loose(prompt), [])
        alike = [exercise for exercise in alike if exercise.prompt == tidy(prompt)] or alike
        alike = [self._joint.get(exercise.prompt, exercise) for exercise in alike]
        if len(alike) == 1 or len({frozenset(exercise.responses) for exercise in alike}) == 1:
            return alike[0]
        if alike:
            choices = " or ".join(quoted(exercise.key) for exercise in alike[:5]) + " or others" * (len(alike) > 5)
            fix = "Give the id in its place." if alike[0].id else "Write it as the course does."
            raise InputError(f"the prompt {quoted(prompt)} could be {choices}. {fix}", origin)
        from rapidfuzz import fuzz, process

        names = {loose(name): name for exercise in self for name in (exercise.key, exercise.prompt)}
        nearest = process.extractOne(loose(prompt[:1000]), list(names), scorer=fuzz.ratio)
        hint = f" The nearest is {quoted(names[nearest[0]])}." if nearest else ""
        raise InputError(
            f"the course has no prompt {quoted(prompt)}.{hint} Correct it, or add it to the course.", origin
        )

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words of all responses and listed mistakes, without slots."""
        words = set(" ".join(text for e in self for text in (*e.responses, *e.mistakes)).split())
        return frozenset(word for word in words if not is_slot(word))

    @cached_property
    def digest(self) -> str:
        """A short name that changes with whatever bears on a verdict, and not with the file's layout or place."""
        content = []
        for e in self:
            settings = (e.id, e.exact, e.hint, e.mistake_hints, e.least_pronunciation)
            # Without settings it is what version 1 gave, so that stored graphs and judges still fit their course.
            content.append((e.prompt, e.responses, e.translations, e.mistakes, *(settings if any(settings) else ())))
        return files.digest(content, self.pronunciations)


def _merged(group: list[Exercise], name: str | None, pronunciations: PronunciationTable) -> Exercise:
    prompt = tidy(group[0].prompt)
    written: dict[str, str] = {}
    for exercise in group:
        if tidy(exercise.prompt) != prompt:
            raise InputError(f"{quoted(exercise.key)} names exercises with different prompts. Give each its own id.")
        spellings = exercise.written if len(exercise.written) == len(exercise.responses) else exercise.responses
        for response, spelt in zip(exercise.responses, spellings, strict=True):
            written.setdefault(response, spelt)
    return Exercise(
        prompt,
        tuple(written),
        tuple(dict.fromkeys(text for e in group for text in e.translations)),
        tuple(dict.fromkeys(text for e in group for text in e.mistakes)),
        id=name,
        exact=any(e.exact for e in group),
        hint=next((e.hint for e in group if e.hint), None),
        mistake_hints=tuple(dict(pair for e in group for pair in e.mistake_hints).items()),
        image=next((e.image for e in group if e.image), None),
        least_pronunciation=next((e.least_pronunciation for e in group if e.least_pronunciation is not None), None),
        written=tuple(written.values()),
        pronunciations=pronunciations or group[0].pronunciations,
    )
