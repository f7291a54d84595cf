"""Choosing the least probability that each strictness accepts, from answers that the weights have not seen."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from callasr.judge.default.odds.logistic import logit, sigmoid
from callasr.metrics.task import COUNTS, IREJ_FLOOR, Floats, measures, outcome
from callasr.records import Answer

WITHOUT_LABELS = {"balanced": 0.5, "lenient": 0.2}
LEAST_OF_A_KIND = 100  # right answers, and wrong ones, that it takes to move a threshold
_CANDIDATES = np.arange(5, 76) / 100
_LOWEST_BALANCED = 0.5
_BLUR = 0.2  # log odds; keeps a few answers near a threshold from deciding it
_DFULL_SHARE = 0.25  # Dfull swings about four times as far as F1
_CLASS_SIZE, _ANSWERS_EACH, _CLASSES = 20, 50, 1000
# Other speakers, labellers and recognisers shift all log odds alike. This is about the spread between the shared
# task's two training sets, each judged by what was learned from the other.
_DRIFT, _RISK = 0.27, 0.1


def choose(answers: Sequence[Answer], probabilities: Floats) -> dict[str, float]:
    """Silent answers must be left out: they are easy rejects, and a class with better microphones has none."""
    labels = [answer.label for answer in answers if answer.label]
    accepted = sigmoid((logit(probabilities)[:, None] - logit(_CANDIDATES)) / _BLUR)
    if_accepted, if_rejected = (
        np.array([[outcome(label, accept) == name for label in labels] for name in COUNTS]) for accept in (True, False)
    )

    random = np.random.default_rng(0)
    counts = np.array(
        [
            if_accepted[:, rows] @ accepted[rows] + if_rejected[:, rows] @ (1 - accepted[rows])
            for rows in _classes(answers, random)
        ]
    )  # by class, outcome and candidate

    overall = measures(*counts.sum(axis=0))
    merit = np.log(overall["F1"]) + _DFULL_SHARE * np.log(overall["Dfull"])
    balanced = _CANDIDATES[np.where(_CANDIDATES >= _LOWEST_BALANCED, merit, -np.inf).argmax()]

    # D rises as the threshold falls, so lenient is the lowest that keeps most new classes above the floor.
    steps = logit(_CANDIDATES)
    irejs = [np.interp(steps + random.normal(0, _DRIFT), steps, measures(*one)["IRej"]) for one in counts]
    lenient = _CANDIDATES[np.quantile(irejs, _RISK, axis=0) >= IREJ_FLOOR].min(initial=balanced)
    return {"balanced": float(balanced), "lenient": float(lenient)}


def _classes(answers: Sequence[Answer], random: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    """The rows of random classes of learners, in which no speaker drowns out the rest."""
    by_speaker: dict[str | int, list[int]] = {}
    for index, answer in enumerate(answers):
        by_speaker.setdefault(answer.speaker or index // _ANSWERS_EACH, []).append(index)
    speakers = [np.array(rows) for rows in by_speaker.values()]
    talk = np.sqrt([len(rows) for rows in speakers])
    for _ in range(_CLASSES):
        members = random.choice(len(speakers), _CLASS_SIZE, p=talk / talk.sum())
        yield np.concatenate([random.choice(speakers[member], _ANSWERS_EACH) for member in members])
