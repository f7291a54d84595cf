"""An exercise's responses and listed mistakes, and the search for those nearest to an answer."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from callasr.judge.default.reading import slots
from callasr.judge.default.reading.attempts import without_fillers
from callasr.judge.default.reading.plain import (
    WISH,
    as_request,
    as_suggestion,
    courteous_forms,
    is_request,
    plain,
    plain_forms,
    spelt_out,
)
from callasr.judge.default.reading.slots import Filler
from callasr.judge.word_edits import Match, align, shortlist
from callasr.records import Exercise
from callasr.text.numbers.synonyms import reworded
from callasr.text.slots import has_slot, is_slot
from callasr.text.word_classes import SUBJECTS

_SAMPLE = 1000  # responses that show what kind of exercise it is
_SUGGESTIONS = ("let us", "shall we")
_NAMES_AN_OPENING = re.compile(r"\b(let|shall)\b", re.IGNORECASE)


class Candidate(NamedTuple):
    match: Match  # with the response's plain form, its slots filled
    response: str  # as listed
    fillers: tuple[Filler, ...] = ()

    @property
    def vouched(self) -> str:
        """The wording that is the teacher's."""
        return self.response if self.fillers else self.match.expected


class Nearest(NamedTuple):
    said: str
    text: str  # the form of it that comes closest
    candidates: list[Candidate]  # the closest first


class Responses:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self.listed: dict[str, str] = {}  # each response, by its plain form
        self._asks_for_thing = not exercise.exact and any(map(is_request, exercise.responses[:_SAMPLE]))
        for response in exercise.responses:
            tidy = _tidy(response)
            self.listed.setdefault(tidy if exercise.exact else plain(spelt_out(tidy)[0]), response)
            if self._asks_for_thing and (request := as_request(courteous_forms(tidy)[-1])):
                self.listed.setdefault(request, response)
        self._fixed = [text for text in self.listed if not has_slot(text)]
        self._templates = [text for text in self.listed if has_slot(text)]
        is_fixed = exercise.exact or _NAMES_AN_OPENING.search(exercise.prompt)
        self._suggests = [] if is_fixed else [o for o in _SUGGESTIONS if any(t.startswith(o) for t in self.listed)]

    def nearest(self, attempts: Iterable[str]) -> Nearest:
        """The attempt, and the form of it, that comes closest to a response."""
        forms = [
            (said, text)
            for said in attempts
            for text in ((said,) if self._exercise.exact else plain_forms(said, self._asks_for_thing))
        ]
        if not self._exercise.exact:  # "six forty five" for "quarter to seven"
            forms += [(said, other) for said, text in forms if (other := reworded(text, self._fixed)) != text]
        forms += [(said, idea) for said, text in forms for way in self._suggests if (idea := as_suggestion(text, way))]
        for said, text in forms:
            if text in self.listed:
                return Nearest(said, text, [Candidate(Match(0.0, text, ()), self.listed[text])])
        found = (Nearest(said, text, self._candidates(text)) for said, text in forms)
        return min(found, key=lambda one: _distance(one.candidates[0]))

    def _candidates(self, text: str) -> list[Candidate]:
        found = [Candidate(align(text, other), self.listed[other]) for other in shortlist(text, self._fixed)]
        if any(word in SUBJECTS for word in text.split()):  # "i lost a ticket" is no way to say "a ticket please"
            found = [one for one in found if f"{WISH} {one.match.expected}" not in self.listed] or found
        for template in shortlist(text, self._templates):
            match, fillers = slots.fill(text, template)
            found.append(Candidate(match, self.listed[template], fillers))
        return sorted(found, key=_distance)

    def mistake(self, nearest: Nearest) -> str | None:
        """The listed mistake that the answer is, if any."""
        if not self._exercise.mistakes:
            return None
        own = [reading for form in courteous_forms(nearest.said) for reading in spelt_out(form)]
        if nearest.said in self._exercise.mistakes:
            return nearest.said
        for reading in own:
            if reading in self._spelt_out:
                return None
            if found := self._mistakes.get(reading) or self._mistakes.get(_plain_unless_listed(reading, self.listed)):
                return found
        templates = shortlist(own[-1], [text for text in self._mistakes if has_slot(text)])
        return next((self._mistakes[one] for one in templates if _fills_better(own[-1], one, nearest)), None)

    @cached_property
    def _spelt_out(self) -> frozenset[str]:
        return frozenset(spelt_out(response)[0] for response in self._exercise.responses)

    @cached_property
    def _mistakes(self) -> dict[str, str]:
        own = {spelt_out(_tidy(mistake))[0]: mistake for mistake in self._exercise.mistakes}
        return {_plain_unless_listed(text, self.listed): mistake for text, mistake in own.items()} | own


def _tidy(sentence: str) -> str:
    return without_fillers(sentence.split()) or sentence


def _plain_unless_listed(text: str, listed: dict[str, str]) -> str:
    """A teacher may list as wrong what is otherwise taken as alike, such as "i want" beside "i would like"."""
    return text if plain(text) in listed else plain(text)


def _distance(candidate: Candidate) -> float:
    """Of two templates that fit, the one that leaves less to its slots says more."""
    return round(candidate.match.cost + 0.1 * sum(filler.end - filler.start for filler in candidate.fillers), 6)


def _fills_better(text: str, mistake: str, nearest: Nearest) -> bool:
    """ "i like {do something}" may be a mistake beside the response "i like {doing something}"."""
    match, fillers = slots.fill(text, mistake)
    if match.edits or not all(slots.fit(text, filler) > 0.5 for filler in fillers):
        return False
    right = nearest.candidates[0]
    if right.match.edits or _fixed_words(mistake.split()) > _fixed_words(right.response.split()):
        return True
    return not all(slots.fit(nearest.text, filler) > 0.5 for filler in right.fillers)


def _fixed_words(words: Sequence[str]) -> int:
    return sum(not is_slot(word) for word in words)
