"""A course: prompts, and the answers that are right for each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

from callasr import files
from callasr.course.patterns import expand
from callasr.course.source import CourseSource, Located
from callasr.errors import InputError
from callasr.formats.lexicon import add_pronunciation
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.formats.textfile import decode_text, read_bytes
from callasr.phonetics.phones import Pronunciation, PronunciationTable
from callasr.records import Exercise
from callasr.text.normalise import normalise

MAX_FILE_BYTES = 32 << 20
MAX_SENTENCES = 1_000_000
MAX_CHARACTERS = 100_000_000
MAX_PATTERN_CHARACTERS = 10_000

_INSTRUCTION = re.compile(r"\A(?:ask|say)\b[^:()|]*:\s*", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"<[^<>]{1,40}>|\{[^{}]{1,40}\}|__+|\*\*\*|\.\.\.|…|\bxxx\b"  # a gap to fill
    r"|(?<![^\W\d])[^\W\d]+ ?/ ?[^\W\d]+|;(?=\s*\w)"  # a list of choices
)
_QUOTES = str.maketrans(dict.fromkeys("’‘`´", "'") | dict.fromkeys("„“”«»", '"') | dict.fromkeys("–—‑", "-"))


def _tidy(prompt: str) -> str:
    return " ".join(unicodedata.normalize("NFC", prompt).split())


def _loose(prompt: str) -> str:
    """What is left of a prompt when spacing, case and Unicode form do not count."""
    text = unicodedata.normalize("NFKC", prompt.translate(_QUOTES)).casefold()
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(re.sub("[\u00ad\u200b\ufeff]", "", text).split()))


def _union(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for group in groups for text in group))


class Course:
    """Exercises in the file's order. Those that share a prompt are merged."""

    def __init__(
        self, exercises: Iterable[Exercise], pronunciations: Mapping[str, Sequence[Pronunciation]] | None = None
    ) -> None:
        groups = defaultdict(list)
        for exercise in exercises:
            groups[_tidy(exercise.prompt)].append(exercise)
        self._exercises = {
            prompt: Exercise(
                prompt,
                _union(exercise.responses for exercise in group),
                _union(exercise.translations for exercise in group),
                _union(exercise.mistakes for exercise in group),
            )
            for prompt, group in groups.items()
        }
        self._alike: dict[str, list[Exercise]] = {}
        for prompt, exercise in self._exercises.items():
            self._alike.setdefault(_loose(prompt), []).append(exercise)
        self.pronunciations: PronunciationTable = {word: list(known) for word, known in (pronunciations or {}).items()}

    @classmethod
    def load(cls, path: str | PathLike[str], *, encoding: str | None = None, on_problem: OnProblem = stop) -> "Course":
        """Read a YAML course or the shared task's grammar XML."""
        path = Path(path)
        source = _read_source(path, encoding, on_problem)
        if not source.units:
            raise InputError('the course has no exercises. List them under "exercises:", or as <prompt_unit>s.', path)
        pronunciations: PronunciationTable = {}
        for word, phones in source.pronunciations:
            try:
                add_pronunciation(pronunciations, word, phones.text, path, phones.line)
            except InputError as problem:
                on_problem(problem)
        return cls(_Expander(path, on_problem).exercises(source), pronunciations)

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self._exercises.values())

    def __len__(self) -> int:
        return len(self._exercises)

    def find(self, prompt: str, origin: str | None = None) -> Exercise:
        """The prompt's exercise, whatever its spacing, case or Unicode form. `origin` names the row in an error."""
        if exercise := self._exercises.get(prompt) or self._exercises.get(_tidy(prompt)):
            return exercise
        alike = self._alike.get(_loose(prompt), [])
        if len(alike) == 1 or len({frozenset(exercise.responses) for exercise in alike}) == 1:
            return alike[0]
        if alike:
            choices = " or ".join(quoted(exercise.prompt) for exercise in alike)
            raise InputError(f"the prompt {quoted(prompt)} could be {choices}. Write it as the course does.", origin)
        from rapidfuzz import fuzz, process

        nearest = process.extractOne(_loose(prompt[:1000]), list(self._alike), scorer=fuzz.ratio)
        hint = f" The nearest is {quoted(self._alike[nearest[0]][0].prompt)}." if nearest else ""
        raise InputError(
            f"the course has no prompt {quoted(prompt)}.{hint} Correct it, or add it to the course.", origin
        )

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words of all responses and listed mistakes."""
        return frozenset(" ".join(text for e in self for text in (*e.responses, *e.mistakes)).split())

    @cached_property
    def digest(self) -> str:
        """A short name that changes with the course's content, and not with its file's layout."""
        return files.digest([(e.prompt, e.responses, e.translations, e.mistakes) for e in self], self.pronunciations)


def _read_source(path: Path, encoding: str | None, on_problem: OnProblem) -> CourseSource:
    content = read_bytes(path, MAX_FILE_BYTES)
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""", content)
    text = decode_text(content, path, encoding or (declared[1].decode() if declared else None))
    if re.match(r"\s*<", text):
        from callasr.course.xml_reader import parse_xml_course

        return parse_xml_course(text, path)
    from callasr.course.yaml_reader import parse_yaml_course

    return parse_yaml_course(text, path, on_problem)


class _Expander:
    """Turns a file's patterns into normalised sentences, within the limits for a whole course."""

    def __init__(self, path: Path, on_problem: OnProblem) -> None:
        self._path, self._on_problem = path, on_problem
        self._sentences = self._characters = 0

    def exercises(self, source: CourseSource) -> list[Exercise]:
        expanded = [
            (
                unit,
                self._expand(unit.responses),
                self._expand(Located(_INSTRUCTION.sub("", text), line) for text, line in unit.translations if text),
                self._expand(unit.mistakes),
            )
            for unit in source.units
        ]
        answered = {_tidy(unit.prompt[0].text) for unit in source.units if unit.prompt and unit.responses}
        exercises = []
        for unit, *groups in expanded:
            if len(unit.prompt) != 1 or not (prompt := _tidy(unit.prompt[0].text)):
                self._report("an exercise needs exactly one prompt. Give it one.", unit.line)
                continue
            if prompt not in answered:
                self._report(f"the prompt {quoted(prompt)} has no responses. List at least one.", unit.line)
            self._refuse_placeholders(unit.responses)
            responses, translations, mistakes = map(self._normalise, groups)
            for mistake in mistakes.keys() & responses.keys():
                self._report(f"{quoted(mistake)} is both a response and a mistake. Remove one.", mistakes[mistake])
            exercises.append(Exercise(prompt, tuple(responses), tuple(translations), tuple(mistakes)))
        return exercises

    def _report(self, message: str, line: int) -> None:
        self._on_problem(InputError(message, self._path, line))

    def _refuse_placeholders(self, responses: list[Located]) -> None:
        """Normalising would turn "my name is <name>" or "tea/coffee" into an answer that the teacher did not mean."""
        for text, line in responses:
            suspect = "xxx" in text or not text.replace(" ", "").replace("'", "").isalpha()
            if suspect and (found := _PLACEHOLDER.search(text[:MAX_PATTERN_CHARACTERS])):
                self._report(f"{quoted(found[0])} cannot be spoken. List the choices: (tea | coffee).", line)

    def _expand(self, patterns: Iterable[Located]) -> list[tuple[list[str], int]]:
        """This comes before the slower normalising, so that a course past the limit is refused quickly."""
        expanded = []
        for pattern, line in patterns:
            try:
                if len(pattern) > MAX_PATTERN_CHARACTERS:
                    raise InputError(f"the text is longer than {MAX_PATTERN_CHARACTERS:,} characters. Shorten it.")
                sentences = expand(pattern)
            except InputError as problem:
                self._report(str(problem), line)
                continue
            self._sentences += len(sentences)
            self._characters += sum(map(len, sentences))
            if self._sentences > MAX_SENTENCES or self._characters > MAX_CHARACTERS:
                message = (
                    f"the course expands past {MAX_SENTENCES:,} sentences or {MAX_CHARACTERS:,} characters. Split it."
                )
                raise InputError(message, self._path, line)
            expanded.append((sentences, line))
        return expanded

    def _normalise(self, expanded: list[tuple[list[str], int]]) -> dict[str, int]:
        """Each sentence with its line. Saying nothing is never an answer, even where every word is optional."""
        lines: dict[str, int] = {}
        for sentences, line in expanded:
            spoken = [text for text in map(normalise, sentences) if text]
            if not spoken:
                self._report(f"{quoted(sentences[0])} has no words. Write some, or remove it.", line)
            for text in spoken:
                lines[text] = line
        return lines
