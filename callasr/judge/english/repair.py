"""The smallest changes that make a learner's own sentence right English."""

import heapq
import math
from dataclasses import dataclass
from pathlib import Path

from callasr.judge.english.edits import Edit
from callasr.judge.english.grammar import check
from callasr.judge.english.weights import BUNDLED

_MOST_EDITS = 4
_MOST_CHECKS = 6
_RIGHT_ENOUGH = 0.5  # log-odds
_UNLIKELY = math.log(30)  # once there is a repair, those so much less likely are not worth a check


@dataclass(frozen=True, slots=True)
class Repair:
    text: str
    edits: tuple[Edit, ...]  # each applies to the result of the one before
    log_odds: float  # that the text is right


def repairs(sentence: str, limit: int = 3, weights: Path = BUNDLED) -> list[Repair]:
    """Repairs that the tagger proposes and then finds right, the likeliest first. They may change the meaning."""
    found: list[Repair] = []
    waiting: list[tuple[float, str, tuple[Edit, ...]]] = [(0.0, sentence, ())]
    seen, worst = {sentence}, math.inf
    for _ in range(1 + _MOST_CHECKS):
        if not waiting or len(found) == limit or waiting[0][0] > worst:
            break
        cost, text, edits = heapq.heappop(waiting)
        checked = check(text, weights)
        if edits and checked.log_odds >= _RIGHT_ENOUGH:
            found.append(Repair(text, edits, checked.log_odds))
            worst = min(worst, cost + _UNLIKELY)
        elif len(edits) < _MOST_EDITS:
            for edit in checked.edits:
                if (changed := edit.apply(text)) and changed not in seen:
                    seen.add(changed)
                    # Measured against the likeliest edit, so that a repair is finished before another is begun.
                    regret = math.log(checked.edits[0].probability / edit.probability)
                    heapq.heappush(waiting, (cost + regret, changed, (*edits, edit)))
    return found
