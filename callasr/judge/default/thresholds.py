"""Choosing the least probability that each strictness accepts, from answers that the weights have not seen."""

from collections.abc import Sequence

import numpy as np

from callasr.judge.default.logistic import Floats, logit, sigmoid
from callasr.metrics.task import COUNTS, IREJ_FLOOR, measures, outcome
from callasr.records import Answer

WITHOUT_LABELS = {"balanced": 0.5, "lenient": 0.2}
_LEAST_OF_A_KIND = 100  # right answers, and wrong ones, that it takes to move a threshold
_CANDIDATES = np.arange(5, 76) / 100
_LOWEST_BALANCED = 0.5
_BLUR = 0.2  # log odds; keeps a few answers near a threshold from deciding it
_DFULL_SHARE = 0.25  # Dfull swings about four times as far as F1
_CLASS_SIZE, _ANSWERS_EACH, _CLASSES, _RISK = 20, 50, 400, 0.025


def choose(answers: Sequence[Answer], probabilities: Floats) -> dict[str, float]:
    """Silent answers must be left out: they are easy rejects, and a class with better microphones has none."""
    labels = [answer.label for answer in answers if answer.label]
    rights = sum(label.language for label in labels)
    if min(rights, len(labels) - rights) < _LEAST_OF_A_KIND:
        return WITHOUT_LABELS
    accepted = sigmoid((logit(probabilities)[:, None] - logit(_CANDIDATES)) / _BLUR)
    if_accepted, if_rejected = (
        np.array([[outcome(label, accept) == name for label in labels] for name in COUNTS]) for accept in (True, False)
    )

    def scores(times: Floats) -> dict[str, Floats]:
        """The measures at each candidate, with each answer counted so many times."""
        return measures(*((if_accepted * times) @ accepted + (if_rejected * times) @ (1 - accepted)))

    overall = scores(np.ones(len(labels)))
    merit = np.log(overall["F1"]) + _DFULL_SHARE * np.log(overall["Dfull"])
    balanced = _CANDIDATES[np.where(_CANDIDATES >= _LOWEST_BALANCED, merit, -np.inf).argmax()]

    # D rises as the threshold falls, so lenient is the lowest that keeps nearly every new class above the floor.
    worst = np.quantile([scores(times)["IRej"] for times in _classes(answers)], _RISK, axis=0)
    lenient = _CANDIDATES[worst >= IREJ_FLOOR].min(initial=balanced)
    return {"balanced": float(balanced), "lenient": float(lenient)}


def _classes(answers: Sequence[Answer]) -> list[Floats]:
    """Random classes of learners, each as the number of times that it holds each answer."""
    by_speaker: dict[str | int, list[int]] = {}
    for index, answer in enumerate(answers):
        by_speaker.setdefault(answer.speaker or index // _ANSWERS_EACH, []).append(index)
    speakers = list(by_speaker.values())
    talk = np.sqrt([len(rows) for rows in speakers])
    random = np.random.default_rng(0)
    classes = []
    for _ in range(_CLASSES):
        members = random.choice(len(speakers), _CLASS_SIZE, p=talk / talk.sum())
        rows = np.concatenate([random.choice(speakers[member], _ANSWERS_EACH) for member in members])
        classes.append(np.bincount(rows, minlength=len(answers)).astype(float))
    return classes
