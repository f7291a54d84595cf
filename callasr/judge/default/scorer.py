"""From an answer's hypotheses to the probability that it is right."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from callasr.course import Course
from callasr.judge.base import Scored, exercise_of
from callasr.judge.default import acoustic
from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.comparing.reference import Reference
from callasr.judge.default.labels.label_model import LabelModel
from callasr.judge.default.labels.second_opinion import SecondOpinion
from callasr.judge.default.odds import mishearing
from callasr.judge.default.odds.logistic import sigmoid
from callasr.judge.default.odds.weights import SURE
from callasr.records import Answer, Exercise, Hypothesis, NBest

_JUST_WRONG, _RULED = -0.05, 3.0  # log odds
_RULED_AS_HEARD = 1.2  # just above the highest threshold, since the recogniser may have repaired a mistake
_SECOND_SHARE = 0.4
_OTHER_EXERCISES = 16  # that are kept ready, beside the course's


@dataclass(frozen=True)
class Scorer:
    reference: Callable[[Exercise], Reference]
    labels: LabelModel = field(default_factory=LabelModel)
    second_opinion: SecondOpinion | None = None

    @classmethod
    def untaught(cls, course: Course) -> "Scorer":
        own = {exercise.key: exercise for exercise in course}
        # By key, as hashing an exercise takes as long as its list of responses is.
        of_course = lru_cache(None)(lambda key: Reference(own[key]))
        of_other = lru_cache(_OTHER_EXERCISES)(Reference)
        return cls(
            lambda one: of_course(one.key) if own.get(one.key) is one or own.get(one.key) == one else of_other(one)
        )

    def score(self, answer: Answer) -> Scored:
        if not answer.nbest[0].text:
            return Scored(answer.nbest[0], 0.0)
        evidence = [self._weigh(answer, nbest) for nbest in dict.fromkeys((answer.nbest, *answer.others))]
        log_odds = sum(found.log_odds for found in evidence) / len(evidence)
        if log_odds >= 0:
            selected, unclear = max(evidence, key=lambda found: found.log_odds).right, False
        else:
            worst = min(evidence, key=lambda found: found.log_odds if found.wrong.text else 0)
            selected, unclear = worst.wrong, worst.unclear
        return Scored(selected, float(sigmoid(log_odds)), unclear, self._has_other_meaning(self.read(answer, selected)))

    def read(self, answer: Answer, hypothesis: Hypothesis) -> Reading:
        """Typed text is taken at its word, and so is a hypothesis whose cost tells how sure the recogniser is."""
        typed = is_typed(answer)
        return self.reference(exercise_of(answer)).read(hypothesis, typed or hypothesis.cost is not None, typed)

    def _weigh(self, answer: Answer, nbest: NBest) -> acoustic.Evidence:
        return acoustic.weigh(nbest, exercise_of(answer), lambda heard: self.log_odds(self.read(answer, heard)))

    def log_odds(self, reading: Reading) -> float:
        if not reading.comparison.text or reading.comparison.mistake:
            return -SURE
        course_odds = mishearing.log_odds(reading)
        odds = course_odds + self.labels.shift(reading, course_odds)
        if self.second_opinion and not reading.exact:
            odds += _SECOND_SHARE * (self.second_opinion.log_odds(reading, course_odds) - odds)
        ruling = self.labels.ruling(reading)
        if ruling is not None and (reading.exact or self.labels.settles_heard_text):
            return max(odds, _RULED if reading.exact else _RULED_AS_HEARD) if ruling else min(odds, -_RULED)
        return min(odds, _JUST_WRONG) if reading.exact and self._has_other_meaning(reading) else odds

    def _has_other_meaning(self, reading: Reading) -> bool:
        """Labels may show that a recogniser often turns "two" into "three". That must not pass a learner who says
        "three", so another meaning is right only where the labels show that saying it is right."""
        return reading.comparison.changes_meaning and not self.labels.ruling(reading)


def is_typed(answer: Answer) -> bool:
    """Where the input does not say, a lone text with both capitals and small letters was typed."""
    if answer.typed is not None:
        return answer.typed
    best = answer.nbest[0]
    is_bare = len(answer.nbest) == 1 and not answer.others and best.cost is None and not best.words
    return is_bare and best.raw is not None and best.raw not in (best.raw.lower(), best.raw.upper())
