"""The parse score (1). spaCy gives none, so trees are scored by a probabilistic grammar read off the course."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.reference import Reference, Response
from callasr.judge.ensemble.syntax import productions
from callasr.judge.parsing import Parse

_UNSEEN = 0.1  # the count of a rule that the course never uses
_FILE = "productions.json"


class ParseScore(Group):
    names = ("parse_score_ratio",)

    def __init__(self, folder: Path) -> None:
        self._counts: dict[str, int] = json.loads((folder / _FILE).read_bytes())
        self._totals: dict[str, int] = defaultdict(int)
        for rule, count in self._counts.items():
            self._totals[_left_side(rule)] += count

    @staticmethod
    def build(references: Sequence[Reference], folder: Path) -> None:
        counts = Counter(rule for reference in references for parsed in reference.sample for rule in _rules(parsed))
        (folder / _FILE).write_text(json.dumps(counts))

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        usual = fmean(map(self._log_probability, reference.sample))
        return [[self._log_probability(response.parse) / usual] for response in responses]

    def _log_probability(self, parsed: Parse) -> float:
        return sum(
            math.log(self._counts.get(rule, _UNSEEN) / (self._totals[_left_side(rule)] + 1)) for rule in _rules(parsed)
        )


def _rules(parsed: Parse) -> list[str]:
    return productions(parsed) + [f"{token.tag}={token.word}" for token in parsed.tokens]


def _left_side(rule: str) -> str:
    return rule.partition("=")[0]
