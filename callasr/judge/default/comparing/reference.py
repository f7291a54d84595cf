"""One exercise, ready to have answers compared with it."""

from dataclasses import replace
from functools import cached_property, lru_cache

from callasr.judge.default.comparing.breaches import Pair, breach
from callasr.judge.default.comparing.comparison import Comparison, Reading
from callasr.judge.default.comparing.edit_faults import edit_faults
from callasr.judge.default.comparing.model_scores import grammar_score, meaning_scores
from callasr.judge.default.comparing.responses import Candidate, Nearest, Responses
from callasr.judge.default.comparing.task import Task
from callasr.judge.default.odds.logistic import logit
from callasr.judge.default.odds.weights import SURE, shipped
from callasr.judge.default.reading import slots, spelling
from callasr.judge.default.reading.attempts import attempts
from callasr.judge.word_edits import Match
from callasr.records import Exercise, Hypothesis
from callasr.text.capitals import names_in
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import PREPOSITIONS

_REMEMBERED = 256  # comparisons
_MOST_TRIED = 3  # responses that the entailment model is asked about
_SPARE_CHARACTERS = 300  # an answer may have these beyond three times the longest response
_GOOD_FIT, _MAY_FIT = 2.0, -2.0  # log odds
# Where the sentence is faulty too, these are slips of grammar, not another meaning: "two glass", "i have lose it".
_OF_FORM = (
    *("wrong tense", "wrong modal verb", "wrong verb form", "active or passive", "wrong form"),
    *("question needed", "statement needed"),
)


class Reference:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.compare = lru_cache(_REMEMBERED)(self._compare)
        self._verbatim = frozenset(exercise.responses)
        self._responses = Responses(exercise)
        self._longest = 3 * max(map(len, exercise.responses)) + _SPARE_CHARACTERS

    @cached_property
    def _task(self) -> Task:
        return Task.of(self.exercise, list(self._responses.listed))

    def read(self, hypothesis: Hypothesis, exact: bool, typed: bool = False) -> Reading:
        names = frozenset(names_in(hypothesis.raw or "")) if typed else frozenset()
        return Reading(self.exercise, hypothesis, self.compare(hypothesis.text, typed, names), exact)

    def _compare(self, heard: str, typed: bool, names: frozenset[str]) -> Comparison:
        """`names` are the words that the learner gave a capital."""
        tries = [said for said in attempts(heard) if said] if len(heard) <= self._longest else []
        if not tries and heard not in self._verbatim:
            first = self.exercise.responses[0]
            reason = "too long" if len(heard) > self._longest else "no words"
            return Comparison(heard, "", Match(0.0, first, ()), first, meaning=-SURE, breach=reason)
        nearest = self._responses.nearest(tries or [heard])
        mistake = None if heard in self._verbatim else self._responses.mistake(nearest)
        respelt, misspelt = self._respelt(nearest, typed, names)
        comparison = replace(
            self._weighed(respelt, typed, names), said=nearest.said, misspelt=misspelt, mistake=mistake
        )
        about = {
            "length": comparison.match.expected.count(" "),
            "prepositions": sum(word in PREPOSITIONS for word in comparison.text.split()),
            "unlisted": heard not in self._verbatim,
            "unrecognised": heard.count(UNKNOWN),
            "restart": bool(tries) and nearest.said != tries[0],
        }
        faults = {name: float(value) for name, value in (comparison.faults | about).items() if value}
        return replace(comparison, faults=faults, language=-SURE if misspelt or mistake else comparison.language)

    def _respelt(
        self, nearest: Nearest, typed: bool, names: frozenset[str]
    ) -> tuple[Nearest, tuple[tuple[str, str], ...]]:
        """The answer in the responses' spelling, and the changes that count against it. By ear, none do."""
        best = nearest.candidates[0]
        if not best.match.edits and not best.fillers:
            return nearest, ()
        for other in nearest.candidates:
            if not other.fillers and spelling.is_same_text(nearest.text, other.match.expected, typed):
                return self._responses.nearest([other.response]), ()
        words = nearest.said.split()
        changes = spelling.changes(nearest.said, [best.response, best.match.expected], typed)
        unknown = set(self._unknown(nearest, typed, names) if typed else ()) - names
        guesses = {at: guess for at, word in enumerate(words) if word in unknown and (guess := spelling.guess(word))}
        changes = guesses | changes
        if not changes:
            return nearest, ()
        respelt = self._responses.nearest([" ".join(changes.get(at, word) for at, word in enumerate(words))])
        if respelt.candidates[0].match.cost >= best.match.cost and not guesses:  # "we'll" is no "will"
            return nearest, ()
        pairs = ((words[at], right) for at, right in changes.items())
        return respelt, tuple(pair for pair in pairs if typed and not spelling.are_variants(*pair))

    def _weighed(self, nearest: Nearest, typed: bool, names: frozenset[str]) -> Comparison:
        text, best = nearest.text, nearest.candidates[0]
        if not best.match.edits and not best.fillers:
            return Comparison(nearest.said, text, best.match, best.response)
        pairs = [Pair.of(text, candidate.match, self._task) for candidate in nearest.candidates]
        breaches = [self._breach(pair, candidate) for pair, candidate in zip(pairs, nearest.candidates, strict=True)]
        # An answer that misuses one response's very words is not saved by being a loose version of another.
        misused = next((at for at, pair in enumerate(pairs) if breaches[at] and not pair.lost and not pair.added), None)
        if 2 * len(unknown := self._unknown(nearest, True, frozenset())) >= len(text.split()) > 1 < len(unknown):
            return self._breached(nearest, best, pairs[0], "not English")
        allowed = [
            candidate
            for candidate, pair, found in zip(nearest.candidates, pairs, breaches, strict=True)
            if not found and (misused is None or not (pair.lost or breaches[0] == "wrong form"))
        ]
        if not allowed:
            at = misused or 0
            return self._breached(nearest, nearest.candidates[at], pairs[at], breaches[at])
        fits = [_worst_fit(text, candidate, names if typed else None) for candidate in allowed[:_MOST_TRIED]]
        if fits[0][0] < _GOOD_FIT:
            allowed = [allowed[at] for at in sorted(range(len(fits)), key=lambda at: -fits[at][0])]
        best, (fit, slot) = allowed[0], max(fits, key=lambda one: min(one[0], _GOOD_FIT))
        faults = edit_faults(Pair.of(text, best.match, self._task)) or {"same words": 1}
        faults["slot misfit"] = max(_GOOD_FIT - fit, 0)
        faults["open"] = self._task.is_open
        faults["unknown word"] = len(self._unknown(nearest._replace(candidates=allowed), typed, names))
        faults |= meaning_scores(text, [one.match.expected for one in allowed[:_MOST_TRIED]], self._task)
        faults["grammar"] = grammar_score(slots.with_common_names(text, best.fillers), best.vouched)
        meaning, language = shipped().log_odds(faults)
        if fit < 0:
            meaning = min(meaning, fit)
        language = -SURE if faults["unknown word"] else language
        return Comparison(nearest.said, text, best.match, best.response, faults, meaning, language, unfit_slot=slot)

    def _breach(self, pair: Pair, candidate: Candidate) -> str | None:
        if self.exercise.exact and candidate.match.edits:
            return "other wording"
        found = breach(pair)
        return found or ("wrong verb form" if any(filler.is_misformed for filler in candidate.fillers) else None)

    def _breached(self, nearest: Nearest, best: Candidate, pair: Pair, found: str | None) -> Comparison:
        text, grammar = nearest.text, grammar_score(nearest.text, best.vouched)
        faults = edit_faults(pair) | {"breach": 1, "grammar": grammar}
        is_slip = not pair.lost and (
            found in ("other wording", "extra article", "missing article") or (found in _OF_FORM and grammar < 0)
        )
        meaning, language = (SURE, -SURE) if is_slip else (-SURE, SURE)
        return Comparison(nearest.said, text, best.match, best.response, faults, meaning, language, found)

    def _unknown(self, nearest: Nearest, typed: bool, names: frozenset[str]) -> list[str]:
        """The words that are neither English, nor the teacher's, nor a name where a name may stand."""
        best, words = nearest.candidates[0], nearest.text.split()
        listed = {word for candidate in nearest.candidates for word in candidate.response.split()}
        listed.update(self.exercise.pronunciations)
        added = [edit.heard_at for edit in best.match.edits if edit.heard and not edit.expected]
        added += [at for one in best.fillers if one.end - one.start > 1 for at in range(one.start, one.end)]
        named = {at for at in added if words[at] in names or not typed}
        named.update(at for one in best.fillers if one.is_name for at in range(one.start, one.end))
        return [w for at, w in enumerate(words) if at not in named and w not in listed and not spelling.is_english(w)]


def _worst_fit(text: str, candidate: Candidate, names: frozenset[str] | None) -> tuple[float, str | None]:
    """The log odds that the fillers fit, and the slot of one that does not. A spoken answer has no `names`."""
    fits = [(SURE, "")]
    for filler in candidate.fillers:
        fit, own = float(logit(slots.fit(text, filler))), text.split()[filler.start : filler.end]
        # Any word may be someone's name, and a recogniser writes a rare name as an ordinary word.
        is_given = ("name" in text or "called" in text) if names is None else names.issuperset(own)
        fits.append((_GOOD_FIT if filler.is_name and is_given and _MAY_FIT < fit < _GOOD_FIT else fit, filler.slot))
    fit, slot = min(fits)
    return max(fit, -SURE), slot if fit < 0 else None
