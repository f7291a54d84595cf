"""Feedback on a rejected answer, in the learner's own phrasing."""

from dataclasses import replace

from callasr.course import Exercise
from callasr.judge.cleaning import clean
from callasr.judge.default.phrasing import canonical, in_words_of
from callasr.judge.default.scorer import Scorer
from callasr.judge.feedback import explain
from callasr.records import Feedback, Hypothesis

_MOST_DOUBT = 0.25  # of an unlisted answer that feedback may suggest


def advise(scorer: Scorer, heard: str, exercise: Exercise) -> Feedback:
    reference = scorer.reference(exercise)
    comparison, responses = reference.compare(heard), exercise.responses
    if comparison.match.edits:
        if comparison.faults.get("doubt", 0) < _MOST_DOUBT:
            rephrased = in_words_of(heard, comparison.match.expected)
            responses += (rephrased,) if rephrased and not reference.is_listed_mistake(rephrased) else ()
        if "restart" in comparison.faults:  # false starts are no faults
            heard = clean(heard).text
    elif scorer.labels.ruling(reference.read(Hypothesis(heard), exact=True)) is False:
        # The labels overrule the course, so this answer must not be suggested.
        others = tuple(other for other in responses if other.removesuffix(" please") != heard.removesuffix(" please"))
        responses = tuple(other for other in others if canonical(other) != comparison.text) or others or responses
    return explain(heard, replace(exercise, responses=responses))
