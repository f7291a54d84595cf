"""Making exercises of what a teacher wrote: patterns are expanded, sentences normalised and settings checked."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from callasr.course.images import find_image
from callasr.course.patterns import CHARACTERS_A_SENTENCE, MAX_PATTERN_SENTENCES, expand
from callasr.course.prompts import tidy
from callasr.course.source import Located, Unit
from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.records import Exercise
from callasr.text.normalise import normalise
from callasr.text.readings import MAX_READINGS, readings
from callasr.text.slots import SLOT, has_slot, slot_for

MAX_SENTENCES = 1_000_000
MAX_PATTERN_CHARACTERS = 10_000

_INSTRUCTION = re.compile(r"\A(?:ask|say)\b[^:()|]*:\s*", re.IGNORECASE)
_GAP = re.compile(r"<[^<>]{1,40}>|__+|(?<![\w*])\*++(?!\w)|\.\.\.|…|\bxxx\b")
_CHOICES = re.compile(r"(?<![^\W\d])(?!km/h\b)[^\W\d]+ ?/ ?[^\W\d]+|;(?=\s*\w)")
_GOOD_SLOT = re.compile(r"(?<![\w}])\{(?=[^{}]*[^\W_])[^{}()\[\]|?]{1,80}\}(?![\w{]|['’]\w)")
_YES, _NO = ("true", "yes", "y", "on", "1", "x", "ja", "wahr"), ("false", "no", "n", "off", "0", "nein", "falsch")


def make_exercise(
    prompt: str,
    responses: Iterable[str],
    mistakes: Iterable[str] = (),
    exact: bool = False,
    *,
    max_sentences: int = MAX_SENTENCES,
) -> Exercise:
    """An exercise that is in no file. Its patterns are expanded, normalised and checked as a course's are."""
    right, wrong = ([texts] if isinstance(texts, str) else texts for texts in (responses, mistakes))
    unit = Unit(None, [Located(prompt)], list(map(Located, right)), mistakes=list(map(Located, wrong)))
    if not unit.responses:
        raise InputError("the exercise has no responses. List at least one.")
    unit.settings["exact"] = Located(str(bool(exact)))
    return ExerciseMaker(None, stop, max_sentences).exercises([unit])[0][1]


class _Expanded(NamedTuple):
    pattern: Located
    sentences: list[str]


class _Origin(NamedTuple):
    pattern: Located
    written: str
    further: bool  # it is not the plainest reading of its numbers


class ExerciseMaker:
    """Keeps count of the limits for a whole course."""

    def __init__(self, path: Path | None, on_problem: OnProblem, max_sentences: int = MAX_SENTENCES) -> None:
        self._path, self._on_problem, self._max_sentences = path, on_problem, max_sentences
        self._sentences = self._characters = 0

    def exercises(self, units: list[Unit]) -> list[tuple[Unit, Exercise]]:
        # All is expanded before the slower normalising, so that a course past the limit is refused quickly.
        expanded = [
            (
                self._expand(unit.responses, _check_response),
                self._expand(Located(_INSTRUCTION.sub("", text), line) for text, line in unit.translations if text),
                self._expand(unit.mistakes, _check_slots),
            )
            for unit in units
        ]
        exercises = []
        for unit, groups in zip(units, expanded, strict=True):
            if len(unit.prompt) != 1 or not (prompt := tidy(unit.prompt[0].text)):
                self._report("an exercise needs exactly one prompt. Give it one.", unit.line)
                continue
            exercises.append((unit, self._exercise(prompt, unit, *groups)))
        return exercises

    def _report(self, message: str, line: int | None) -> None:
        self._on_problem(InputError(message, self._path, line))

    def _exercise(
        self, prompt: str, unit: Unit, right: list[_Expanded], translated: list[_Expanded], wrong: list[_Expanded]
    ) -> Exercise:
        responses, mistakes = self._normalise(right, _spoken), self._normalise(wrong, partial(_spoken, brief=False))
        for text in [text for text in mistakes if text in responses]:
            if mistakes[text].further:
                del mistakes[text]
            elif responses[text].further:  # the teacher rules out one way to read a number
                del responses[text]
            else:
                self._report(
                    f"{quoted(text)} is both a response and a mistake. Remove one.", mistakes[text].pattern.line
                )
        hints = unit.mistake_hints
        return Exercise(
            prompt,
            tuple(responses),
            tuple(self._normalise(translated, lambda text, _: [normalise(text)])),
            tuple(mistakes),
            mistake_hints=tuple((text, hints[pattern]) for text, (pattern, *_) in mistakes.items() if pattern in hints),
            written=tuple(origin.written for origin in responses.values()),
            **self._settings(unit),
        )

    def _settings(self, unit: Unit) -> dict[str, Any]:
        readers: dict[str, Callable[[str], object]] = {
            "id": tidy,
            "hint": tidy,
            "exact": _yes_or_no,
            "least_pronunciation": _score,
            "image": lambda name: find_image(name, self._path.parent if self._path else Path()),
        }
        settings = {}
        for name, (text, line) in unit.settings.items():
            try:
                if text.strip():
                    settings[name] = readers[name](text.strip())
            except InputError as problem:
                self._report(str(problem), line)
        return settings

    def _expand(self, patterns: Iterable[Located], check: Callable[[str], None] | None = None) -> list[_Expanded]:
        expanded = []
        for pattern in patterns:
            try:
                if len(pattern.text) > MAX_PATTERN_CHARACTERS:
                    raise InputError(f"the text is longer than {MAX_PATTERN_CHARACTERS:,} characters. Shorten it.")
                if check:
                    check(pattern.text)
                sentences = expand(pattern.text, self._max_sentences)
            except InputError as problem:
                self._report(str(problem), pattern.line)
                continue
            self._sentences += len(sentences)
            self._characters += sum(map(len, sentences))
            self._check_size(pattern.line)
            expanded.append(_Expanded(pattern, sentences))
        return expanded

    def _check_size(self, line: int | None) -> None:
        max_characters = self._max_sentences * CHARACTERS_A_SENTENCE
        if self._sentences > self._max_sentences or self._characters > max_characters:
            limits = f"{self._max_sentences:,} sentences or {max_characters:,} characters"
            whole, fix = ("course", "Split it.") if self._path else ("exercise", "Use fewer choices in it.")
            raise InputError(f"the {whole} expands past {limits}. {fix}", self._path, line)

    def _normalise(self, expanded: list[_Expanded], speak: Callable[[str, int], list[str]]) -> dict[str, _Origin]:
        """Each sentence with its origin. Saying nothing is never an answer, even where every word is optional."""
        origins: dict[str, _Origin] = {}
        for pattern, sentences in expanded:
            # Further readings of numbers take only the room that the limits leave.
            room = min(self._max_sentences - self._sentences, MAX_PATTERN_SENTENCES - len(sentences))
            most = min(MAX_READINGS, 1 + max(0, room) // len(sentences))
            spoken = [(texts, written) for written in sentences if (texts := speak(written, most))[0]]
            if not spoken:
                self._report(f"{quoted(sentences[0])} has no words. Write some, or remove it.", pattern.line)
            for texts, written in spoken:
                self._sentences += len(texts) - 1
                for rank, text in enumerate(texts):
                    if text not in origins or (origins[text].further and not rank):
                        origins[text] = _Origin(pattern, written, rank > 0)
        return origins


def _spoken(sentence: str, most: int, brief: bool = True) -> list[str]:
    if not has_slot(sentence):
        return readings(sentence, most, brief)
    parts = [[slot_for(part)] if n % 2 else readings(part, most, brief) for n, part in enumerate(SLOT.split(sentence))]
    return [" ".join(filter(None, choice)) for choice in islice(product(*parts), most)]


def _check_slots(pattern: str) -> None:
    if ("{" in pattern or "}" in pattern) and re.search("[{}]", _GOOD_SLOT.sub("", pattern)):
        raise InputError(
            f"{quoted(pattern)} has a faulty slot. Describe whole words in plain English, "
            "between one pair of braces: My name is {a name}."
        )


def _check_response(pattern: str) -> None:
    """Normalising would turn "my name is <name>" or "tea/coffee" into an answer that the teacher did not mean."""
    if "xxx" not in pattern and pattern.replace(" ", "").replace("'", "").isalpha():
        return
    _check_slots(pattern)
    pattern = SLOT.sub("-", pattern)
    if gap := _GAP.search(pattern):
        raise InputError(
            f"{quoted(gap[0])} cannot be spoken. For the learner's own words, write a slot: My name is {{a name}}."
        )
    if choices := _CHOICES.search(pattern):
        raise InputError(f"{quoted(choices[0])} cannot be spoken. List the choices: (tea | coffee).")


def _yes_or_no(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        raise InputError(f"exact is {quoted(text)}. Write yes or no.")
    return text.lower() in _YES


def _score(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (score := float(text.replace(",", "."))) <= 10:
            return score
    raise InputError(f"least_pronunciation is {quoted(text)}. Write a number from 0 to 10.")
