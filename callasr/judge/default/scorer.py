"""From an answer's hypotheses to the probability that it is right."""

from collections.abc import Callable
from dataclasses import dataclass

from callasr.judge.base import Scored, exercise_of
from callasr.judge.default import acoustic
from callasr.judge.default.comparison import Reference
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.label_model import LabelModel
from callasr.judge.default.logistic import sigmoid
from callasr.judge.default.second_opinion import SecondOpinion
from callasr.records import Answer, Exercise, Hypothesis, NBest

_SURELY_WRONG, _JUST_WRONG = -9.0, -0.05  # log odds


@dataclass(frozen=True)
class Scorer:
    model: CourseModel
    labels: LabelModel
    reference: Callable[[Exercise], Reference]
    second_opinion: SecondOpinion | None = None
    meaning_ceiling: float = _JUST_WRONG  # on the log odds of an answer with another meaning

    def score(self, answer: Answer) -> Scored:
        if not answer.nbest[0].text:
            return Scored(answer.nbest[0], 0.0)
        reference = self.reference(exercise_of(answer))
        evidence = [self._weigh(nbest, reference) for nbest in dict.fromkeys((answer.nbest, *answer.others))]
        log_odds = sum(found.log_odds for found in evidence) / len(evidence)
        if log_odds >= 0:
            selected = max(evidence, key=lambda found: found.log_odds).right
        else:
            selected = min(evidence, key=lambda found: found.log_odds if found.wrong.text else 0).wrong
        return Scored(selected, float(sigmoid(log_odds)), evidence[0].unclear)

    def _weigh(self, nbest: NBest, reference: Reference) -> acoustic.Evidence:
        # Where scores tell how sure the recogniser is, each hypothesis is judged at its word.
        exact = acoustic.is_scored(nbest)
        return acoustic.weigh(nbest, reference.exercise, lambda heard: self._log_odds(heard, reference, exact))

    def _log_odds(self, hypothesis: Hypothesis, reference: Reference, exact: bool) -> float:
        reading = reference.read(hypothesis, exact)
        if not reading.comparison.text or reference.is_listed_mistake(hypothesis.text):
            return _SURELY_WRONG
        course_odds = self.model.log_odds(reading)
        odds = course_odds + self.labels.shift(reading, course_odds)
        if self.second_opinion and not exact:
            odds = (odds + self.second_opinion.log_odds(reading, course_odds, reference)) / 2
        ruling = self.labels.ruling(reading)
        if exact and ruling is not None:  # labels without transcripts have moved only the odds of heard text
            odds = (max if ruling else min)(odds, self._log_odds(hypothesis, reference, exact=False))
        # Labels may show that a recogniser often turns "two" into "three". That must not pass a learner who says
        # "three", so another meaning is likely right only where the labels show that saying it is right.
        return min(odds, self.meaning_ceiling) if reading.comparison.changes_meaning and not ruling else odds
