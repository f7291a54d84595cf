"""The odds of an answer that is not listed: the strict rules come first, and then the models."""

from callasr.judge.default.comparing.comparison import Comparison
from callasr.judge.default.comparing.edit_faults import edit_faults
from callasr.judge.default.comparing.model_scores import grammar_score, meaning_scores
from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.respelling import Names, is_foreign, unknown_words
from callasr.judge.default.comparing.responses import Candidate, Nearest
from callasr.judge.default.comparing.strict import breach
from callasr.judge.default.comparing.task import Task
from callasr.judge.default.odds.logistic import logit
from callasr.judge.default.odds.weights import SURE, shipped
from callasr.judge.default.reading import slots

_MOST_TRIED = 3  # responses that the entailment model is asked about
_GOOD_FIT, _MAY_FIT = 2.0, -2.0  # log odds
_OF_LANGUAGE = ("other wording", "extra article", "missing article")
# Where the sentence is faulty too, these are slips of grammar, not another meaning: "two glass", "i have lose it".
_OF_FORM = (
    "wrong tense",
    "wrong modal verb",
    "wrong verb form",
    "wrong form",
    "active or passive",
    "question needed",
    "statement needed",
)


def weighed(nearest: Nearest, task: Task, names: Names) -> Comparison:
    candidates = nearest.candidates
    pairs = [Pair.of(nearest.text, candidate.match, task) for candidate in candidates]
    if is_foreign(nearest):
        return _breached(nearest, candidates[0], pairs[0], "not English")
    breaches = [_breach(pair, candidate) for pair, candidate in zip(pairs, candidates, strict=True)]
    # An answer that misuses one response's very words is not saved by being a loose version of another.
    misused = next((at for at, pair in enumerate(pairs) if breaches[at] and not pair.lost and not pair.added), None)
    allowed = [
        candidate
        for candidate, pair, found in zip(candidates, pairs, breaches, strict=True)
        if not found and (misused is None or not (pair.lost or breaches[0] in ("wrong form", *_OF_LANGUAGE)))
    ]
    if allowed:
        return _modelled(nearest._replace(candidates=allowed[:_MOST_TRIED]), task, names)
    at = misused or 0
    return _breached(nearest, candidates[at], pairs[at], breaches[at])


def _breach(pair: Pair, candidate: Candidate) -> str | None:
    if pair.task.is_exact and pair.edits:
        return "other wording"
    return breach(pair) or ("wrong verb form" if any(filler.is_misformed for filler in candidate.fillers) else None)


def _breached(nearest: Nearest, best: Candidate, pair: Pair, found: str | None) -> Comparison:
    grammar = grammar_score(nearest.text, best.vouched)
    faults = edit_faults(pair) | {"breach": 1, "grammar": grammar}
    is_slip = not pair.lost and (found in _OF_LANGUAGE or (found in _OF_FORM and grammar < 0))
    meaning, language = (SURE, -SURE) if is_slip else (-SURE, SURE)
    return Comparison(nearest.said, nearest.text, best.match, best.response, faults, meaning, language, found)


def _modelled(nearest: Nearest, task: Task, names: Names) -> Comparison:
    text = nearest.text
    fits = {candidate: _worst_fit(text, candidate, names) for candidate in nearest.candidates}
    candidates = sorted(nearest.candidates, key=lambda candidate: -min(fits[candidate][0], _GOOD_FIT))
    best, (fit, slot) = candidates[0], fits[candidates[0]]
    faults = {
        **(edit_faults(Pair.of(text, best.match, task)) or {"same words": 1}),
        **meaning_scores(text, [candidate.match.expected for candidate in candidates], task),
        "grammar": grammar_score(slots.with_common_names(text, best.fillers), best.vouched),
        "slot misfit": max(_GOOD_FIT - fit, 0),
        "unknown word": len(unknown_words(nearest._replace(candidates=candidates), names)),
        "open": task.is_open,
    }
    meaning, language = shipped().log_odds(faults)
    meaning, language = min(meaning, fit) if slot else meaning, -SURE if faults["unknown word"] else language
    return Comparison(nearest.said, text, best.match, best.response, faults, meaning, language, unfit_slot=slot)


def _worst_fit(text: str, candidate: Candidate, names: Names) -> tuple[float, str | None]:
    """The log odds that the fillers fit, and the slot of one that does not."""
    fits = [(SURE, "")]
    for filler in candidate.fillers:
        fit, own = float(logit(slots.fit(text, filler))), text.split()[filler.start : filler.end]
        # Any word may be someone's name, and a recogniser writes a rare name as an ordinary word.
        is_given = ("name" in text or "called" in text) if names is None else names.issuperset(own)
        fits.append((_GOOD_FIT if filler.is_name and is_given and _MAY_FIT < fit < _GOOD_FIT else fit, filler.slot))
    fit, slot = min(fits)
    return max(fit, -SURE), slot if fit < 0 else None
