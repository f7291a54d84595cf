"""Teaching a scorer with labelled answers, and choosing on speaker folds what cannot be fitted directly."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from callasr.judge.default import thresholds
from callasr.judge.default.course_model import MEANING_CEILING
from callasr.judge.default.examples import examples_of
from callasr.judge.default.label_model import CueTable
from callasr.judge.default.scorer import Scorer
from callasr.judge.default.second_opinion import LEAST_TRANSCRIPTS, SecondOpinion
from callasr.judge.folds import speaker_folds
from callasr.metrics.task import Floats
from callasr.records import Answer

_FOLDS = 5
_LEAST_NAMED = 0.25
_CHANCE_LOSS = 2.0  # a difference in summed log loss that says nothing


class Training:
    """Fits either model on any of the answers. `without` names groups of cues to leave out."""

    def __init__(self, scorer: Scorer, answers: Sequence[Answer], without: Collection[str] = ()) -> None:
        self._untaught = scorer
        self._examples = list(examples_of(answers, scorer.reference))
        self._cues = CueTable(self._examples, scorer.model, without)
        self.folds = speaker_folds(answers, _FOLDS)

    def taught(self, chosen: NDArray[np.bool_], consistent: bool) -> Scorer:
        return replace(self._untaught, labels=self._cues.fit(chosen, consistent))

    def second_opinion(self, chosen: NDArray[np.bool_]) -> SecondOpinion:
        examples = [example for example in self._examples if chosen[example.answer]]
        return SecondOpinion.fit(examples, self.folds.tolist(), self._untaught.model, self._untaught.reference)

    @property
    def has_many_transcripts(self) -> bool:
        transcribed = {example.answer for example in self._examples if example.said and not example.reading.exact}
        return len(transcribed) >= LEAST_TRANSCRIPTS


def learn(scorer: Scorer, answers: Sequence[Answer]) -> tuple[Scorer, dict[str, float]]:
    """The taught scorer, and its threshold for each strictness."""
    training = Training(scorer, answers)
    # Only named speakers can be kept out of training, so where enough answers have one, those alone steer.
    named = np.array([answer.speaker is not None for answer in answers])
    spoken = np.array([bool(answer.nbest[0].text) for answer in answers])
    steering = np.flatnonzero(spoken & named if named.mean() >= _LEAST_NAMED else spoken)
    held_out = [replace(answers[row], others=()) for row in steering.tolist()]
    right = np.array([bool(answer.label and answer.label.language) for answer in held_out], dtype=bool)
    parts = [training.folds != fold for fold in range(_FOLDS)]

    def out_of_fold(scorers: Sequence[Scorer]) -> Floats:
        pairs = zip(held_out, training.folds[steering], strict=True)
        return np.array([scorers[fold].score(answer).probability for answer, fold in pairs])

    scorers = {consistent: [training.taught(part, consistent) for part in parts] for consistent in (True, False)}
    probabilities = {consistent: out_of_fold(scorers[consistent]) for consistent in scorers}
    loss = {consistent: -np.log(np.where(right, p, 1 - p) + 1e-4).sum() for consistent, p in probabilities.items()}
    consistent = bool(loss[True] < loss[False] + _CHANCE_LOSS)
    everything = np.ones(len(answers), dtype=bool)
    scorer = training.taught(everything, consistent)
    if min(right.sum(), (~right).sum()) < thresholds.LEAST_OF_A_KIND:
        return replace(scorer, meaning_ceiling=MEANING_CEILING), thresholds.WITHOUT_LABELS
    # Where labels settle each answer, a second opinion could only water them down.
    if consistent or not training.has_many_transcripts:
        return scorer, thresholds.choose(held_out, probabilities[consistent])
    advised = [
        replace(taught, second_opinion=training.second_opinion(part))
        for taught, part in zip(scorers[False], parts, strict=True)
    ]
    scorer = replace(scorer, second_opinion=training.second_opinion(everything))
    return scorer, thresholds.choose(held_out, out_of_fold(advised))
