"""Kaldi's word lattices in their text form: rescoring with the full LM, and the best paths."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from callasr.asr.language.general import GeneralLm
from callasr.asr.model import DecodingSettings
from callasr.lm.interpolation import Interpolation

FINAL = -1  # the target of an arc that stands for a final weight


class Arc(NamedTuple):
    target: int
    word: int  # 0 for none
    acoustic: float  # unscaled
    transition_ids: str  # joined by "_"
    lm: float = 0.0
    cost: float = 0.0


Lattice = dict[int, list[Arc]]  # each state's arcs; the start comes first


def parse(lines: Sequence[str]) -> Lattice:
    """The lines between an utterance's key and the blank line. Graph costs are dropped, as rescoring replaces them."""
    lattice: Lattice = {}
    for line in lines:
        fields = line.split()
        _, acoustic, ids = fields.pop().split(",") if "," in fields[-1] else ("", "0", "")
        target, word = (int(fields[1]), int(fields[2])) if len(fields) > 1 else (FINAL, 0)
        lattice.setdefault(int(fields[0]), []).append(Arc(target, word, float(acoustic), ids))
    return lattice


def _in_order(lattice: Lattice) -> list[int]:
    """The states, each after all that lead to it."""
    waiting = Counter(arc.target for arcs in lattice.values() for arc in arcs)
    order = [next(iter(lattice))]
    for state in order:
        for arc in lattice[state]:
            waiting[arc.target] -= 1
            if not waiting[arc.target] and arc.target != FINAL:
                order.append(arc.target)
    return order


def rescore(
    lattice: Lattice, words: Sequence[str], lm: Interpolation | GeneralLm, settings: DecodingSettings
) -> Lattice:
    """Split states by LM history, give every arc its exact cost, and prune to the lattice beam."""
    order = _in_order(lattice)
    copies: dict[int, dict[int, int]] = {state: {} for state in order}  # of each state, by history
    copies[order[0]][0] = 0
    reached = [0.0]  # the least cost of reaching each new state
    expanded: Lattice = {}
    for state in order:
        # Paths into the same state share their future, but for the LM's next two words.
        limit = min(reached[copy] for copy in copies[state].values()) + settings.beam
        for history, copy in copies[state].items():
            expanded[copy] = arcs = []
            for target, word, acoustic, ids, *_ in lattice[state] if reached[copy] <= limit else ():
                cost = acoustic / settings.lm_weight
                if target == FINAL:
                    lm_cost = lm.end_cost(history)
                    arcs.append(Arc(FINAL, 0, acoustic, ids, lm_cost, cost + lm_cost))
                    continue
                lm_cost, after = lm.advance(history, words[word]) if word else (0.0, history)
                cost += lm_cost + settings.word_penalty * bool(word)
                if (target_copy := copies[target].setdefault(after, len(reached))) == len(reached):
                    reached.append(math.inf)
                reached[target_copy] = min(reached[target_copy], reached[copy] + cost)
                arcs.append(Arc(target_copy, word, acoustic, ids, lm_cost, cost))
    remaining = _remaining_costs(expanded)
    worst = remaining[0] + settings.lattice_beam
    kept = (
        (s, [a for a in arcs if reached[s] + a.cost + remaining[a.target] <= worst]) for s, arcs in expanded.items()
    )
    return {state: arcs for state, arcs in kept if arcs}


def _remaining_costs(lattice: Lattice) -> dict[int, float]:
    """Of a lattice whose states are in order."""
    remaining = {FINAL: 0.0}
    for state, arcs in reversed(lattice.items()):
        remaining[state] = min((arc.cost + remaining.get(arc.target, math.inf) for arc in arcs), default=math.inf)
    return remaining


def best_paths(lattice: Lattice) -> Iterator[list[Arc]]:
    """The paths of a rescored lattice, best first. Kaldi has determinised it, so their words differ."""
    remaining = _remaining_costs(lattice)
    # Each entry leaves an earlier path at some arc and then goes the best way, so ties never multiply the work.
    queue: list[tuple[float, int, list[Arc], int, Arc]] = [(remaining[0], 0, [], 0, Arc(0, 0, 0.0, ""))]
    entries = 0
    while queue:
        total, _, earlier, shared, arc = heapq.heappop(queue)
        path = [*earlier[:shared], arc]
        while (state := path[-1].target) != FINAL:
            best, *others = sorted(lattice[state], key=lambda arc: arc.cost + remaining.get(arc.target, math.inf))
            for other in others:
                if (loss := other.cost + remaining.get(other.target, math.inf) - remaining[state]) < math.inf:
                    entries += 1
                    heapq.heappush(queue, (total + loss, entries, path, len(path), other))
            path.append(best)
        yield path[1:]
