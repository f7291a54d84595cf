"""One exercise, ready to have answers compared with it."""

from dataclasses import replace
from functools import cached_property, lru_cache

from callasr.judge.default.comparing.comparison import Comparison, Reading
from callasr.judge.default.comparing.respelling import Names, respelt
from callasr.judge.default.comparing.responses import Nearest, Responses
from callasr.judge.default.comparing.task import Task
from callasr.judge.default.comparing.weighing import weighed
from callasr.judge.default.odds.weights import SURE
from callasr.judge.default.reading.attempts import attempts
from callasr.judge.word_edits import Match
from callasr.records import Exercise, Hypothesis
from callasr.text.capitals import names_in
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import PREPOSITIONS

_REMEMBERED = 256  # comparisons
_SPARE_CHARACTERS = 300  # an answer may have these beyond three times the longest response


class Reference:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._compared = lru_cache(_REMEMBERED)(self._compare)
        self._verbatim = frozenset(exercise.responses)
        self._responses = Responses(exercise)
        self._longest = 3 * max(map(len, exercise.responses)) + _SPARE_CHARACTERS

    @cached_property
    def _task(self) -> Task:
        return Task.of(self.exercise, list(self._responses.listed))

    def read(self, hypothesis: Hypothesis, exact: bool, typed: bool = False) -> Reading:
        if len(hypothesis.text) > self._longest:
            return Reading(self.exercise, hypothesis, self._hopeless(hypothesis.text, "too long"), exact)
        names = frozenset(names_in(hypothesis.raw or "")) if typed else None
        return Reading(self.exercise, hypothesis, self._compared(hypothesis.text, names), exact)

    def _compare(self, heard: str, names: Names) -> Comparison:
        is_listed = heard in self._verbatim
        tries = [said for said in attempts(heard) if said] or [heard] * is_listed
        if not tries:
            return self._hopeless(heard, "no words")
        nearest = self._responses.nearest(tries)
        mistake = None if is_listed else self._responses.mistake(nearest)
        rightly_spelt, misspelt = respelt(nearest, self._responses, names)
        found = self._weighed(rightly_spelt, names)
        about = {
            "length": found.match.expected.count(" "),
            "prepositions": sum(word in PREPOSITIONS for word in found.text.split()),
            "unlisted": not is_listed,
            "unrecognised": heard.count(UNKNOWN),
            "restart": nearest.said != tries[0],
        }
        faults = {name: float(value) for name, value in (found.faults | about).items() if value}
        language = -SURE if misspelt or mistake else found.language
        return replace(found, said=nearest.said, faults=faults, language=language, misspelt=misspelt, mistake=mistake)

    def _weighed(self, nearest: Nearest, names: Names) -> Comparison:
        best = nearest.candidates[0]
        if best.match.edits or best.fillers:
            return weighed(nearest, self._task, names)
        return Comparison(nearest.said, nearest.text, best.match, best.response)

    def _hopeless(self, heard: str, reason: str) -> Comparison:
        first = self.exercise.responses[0]
        return Comparison(heard, "", Match(0.0, first, ()), first, meaning=-SURE, breach=reason)
