"""What earlier learners said to each prompt, and how well that would explain a recogniser's text."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from rapidfuzz import process
from rapidfuzz.distance import Indel

from callasr.judge.default.labels.confusions import Confusions
from callasr.judge.default.labels.examples import Example

Sayings = dict[str, dict[str, float]]  # prompt -> transcript -> its weighted count

_NEAREST_SAID, _NEAREST_LISTED = 5, 2
_UNSEEN_RIGHT, _UNSEEN_WRONG = 2.0, 1.5  # the weight kept for sentences that nobody has said yet
_NEVER, _FAR_BEHIND = 1e-26, -8.0  # a probability, and a natural log


@dataclass(frozen=True)
class Precedents:
    right: Sayings
    wrong: Sayings
    confusions: Confusions

    @classmethod
    def count(cls, examples: Iterable[Example]) -> Self:
        sayings: dict[bool, Sayings] = {right: defaultdict(lambda: defaultdict(float)) for right in (True, False)}
        pairs = []
        for example in examples:
            reading = example.reading
            if reading.exact:
                sayings[example.right][reading.prompt][reading.hypothesis.text] += example.weight
            elif example.said is not None:
                pairs.append((example.said, reading.hypothesis.text, example.weight))
        return cls(sayings[True], sayings[False], Confusions.count(pairs))

    def measures(self, prompt: str, heard: str, responses: Sequence[str]) -> dict[str, float]:
        """Log probabilities of the text, had the learner said something right or something wrong."""
        right, wrong = self.right.get(prompt, {}), self.wrong.get(prompt, {})
        rights, wrongs = sum(right.values()) + _UNSEEN_RIGHT, sum(wrong.values()) + _UNSEEN_WRONG
        said = {text: right[text] / rights for text in _nearest(heard, list(right), _NEAREST_SAID)}
        allowed = said | {
            text: (right.get(text, 0) + _UNSEEN_RIGHT / len(responses)) / rights
            for text in _nearest(heard, responses, _NEAREST_LISTED)
        }
        mistaken = {text: wrong[text] / wrongs for text in _nearest(heard, list(wrong), _NEAREST_SAID)}
        fit = {text: self.confusions.log_likelihood(text, heard) for text in allowed | mistaken}

        def explained_by(priors: dict[str, float]) -> float:
            return math.log(sum(prior * math.exp(fit[text]) for text, prior in priors.items()) + _NEVER)

        best = max(allowed, key=lambda text: math.log(allowed[text]) + fit[text])
        return {
            "if right": (if_right := explained_by(allowed)),
            "if right as before": explained_by(said),
            "if wrong as before": max(explained_by(mistaken) - if_right, _FAR_BEHIND),
            "likeliest right answer": math.log(allowed[best]),
            "its fit": fit[best],
            "ease of prompt": math.log(rights / wrongs),
        }

    def to_json(self) -> dict[str, Any]:
        counts = {"spoken": self.confusions.spoken, "misheard": self.confusions.misheard}
        return {"right": self.right, "wrong": self.wrong, **counts}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["right"], stored["wrong"], Confusions(stored["spoken"], stored["misheard"]))


def _nearest(heard: str, texts: Sequence[str], count: int) -> list[str]:
    return [text for text, _, _ in process.extract(heard, texts, scorer=Indel.distance, limit=count)]
