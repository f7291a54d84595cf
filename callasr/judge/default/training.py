"""Teaching a scorer with labelled answers, and choosing on speaker folds what cannot be fitted directly."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from callasr.judge.default.labels import thresholds
from callasr.judge.default.labels.examples import Example, examples_of
from callasr.judge.default.labels.label_model import CueTable, LabelModel, rulings
from callasr.judge.default.labels.second_opinion import LEAST_TRANSCRIPTS, SecondOpinion
from callasr.judge.default.scorer import Scorer
from callasr.judge.folds import speaker_folds
from callasr.metrics.task import Floats
from callasr.progress import track
from callasr.records import Answer

LEAST_TO_GENERALISE = 50  # right answers, and wrong ones; fewer labels only rule on their own wordings
_FOLDS = 5
_LEAST_NAMED = 0.25
_CHANCE_LOSS = 2.0  # a difference in summed log loss that says nothing


class Training:
    """Fits either model on any of the answers. `without` names groups of cues to leave out."""

    def __init__(self, scorer: Scorer, answers: Sequence[Answer], without: Collection[str] = ()) -> None:
        self._untaught = scorer
        self._examples = list(track(examples_of(answers, scorer.read), "Reading the answers"))
        self._cues = CueTable(self._examples, without)
        self.folds = speaker_folds(answers, _FOLDS)

    def taught(self, chosen: NDArray[np.bool_]) -> Scorer:
        labels = LabelModel(self._cues.fit(chosen), rulings(self._of(chosen)), settles_heard_text=False)
        return replace(self._untaught, labels=labels)

    def second_opinion(self, chosen: NDArray[np.bool_]) -> SecondOpinion:
        return SecondOpinion.fit(self._of(chosen), self.folds.tolist())

    @property
    def has_many_transcripts(self) -> bool:
        transcribed = {example.answer for example in self._examples if example.said and not example.reading.exact}
        return len(transcribed) >= LEAST_TRANSCRIPTS

    def _of(self, chosen: NDArray[np.bool_]) -> list[Example]:
        return [example for example in self._examples if chosen[example.answer]]


def learn(scorer: Scorer, answers: Sequence[Answer]) -> tuple[Scorer, dict[str, float]]:
    """The taught scorer, and its threshold for each strictness."""
    # Only named speakers can be kept out of training, so where enough answers have one, those alone steer.
    named = np.array([answer.speaker is not None for answer in answers])
    spoken = np.array([bool(answer.nbest[0].text) for answer in answers])
    steering = np.flatnonzero(spoken & named if named.mean() >= _LEAST_NAMED else spoken)
    held_out = [replace(answers[row], others=()) for row in steering.tolist()]
    right = np.array([bool(answer.label and answer.label.language) for answer in held_out], dtype=bool)
    fewest = min(right.sum(), (~right).sum())
    if fewest < LEAST_TO_GENERALISE:
        labels = LabelModel(rulings=rulings(examples_of(answers, scorer.read)))
        return replace(scorer, labels=labels), thresholds.WITHOUT_LABELS

    training = Training(scorer, answers)
    everything = np.ones(len(answers), dtype=bool)
    parts = [*(training.folds != fold for fold in range(_FOLDS)), everything]

    def out_of_fold(scorers: Sequence[Scorer]) -> Floats:
        pairs = zip(held_out, training.folds[steering], strict=True)
        return np.array([scorers[fold].score(answer).probability for answer, fold in pairs])

    def loss(scorers: Sequence[Scorer]) -> float:
        probabilities = out_of_fold(scorers)
        return -np.log(np.where(right, probabilities, 1 - probabilities) + 1e-4).sum()

    scorers = [training.taught(part) for part in parts]
    settling = [replace(one, labels=replace(one.labels, settles_heard_text=True)) for one in scorers]
    if loss(settling) < loss(scorers) + _CHANCE_LOSS:
        scorers = settling
    if training.has_many_transcripts:
        pairs = zip(scorers, parts, strict=True)
        scorers = [replace(one, second_opinion=training.second_opinion(part)) for one, part in pairs]
    if fewest < thresholds.LEAST_OF_A_KIND:
        return scorers[-1], thresholds.WITHOUT_LABELS
    return scorers[-1], thresholds.choose(held_out, out_of_fold(scorers))
