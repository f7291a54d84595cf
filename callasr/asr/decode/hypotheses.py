"""From a rescored lattice to hypotheses with their costs."""

from collections.abc import Sequence
from itertools import islice

from callasr.asr.decode.lattice import Lattice, best_paths
from callasr.records import Hypothesis, NBest


def hypotheses(lattice: Lattice, words: Sequence[str], count: int) -> NBest:
    """The best paths of a rescored lattice, without times."""
    return tuple(
        Hypothesis(
            " ".join(words[arc.word] for arc in path if arc.word),
            sum(arc.acoustic for arc in path),
            sum(arc.lm for arc in path),
            sum(arc.cost for arc in path),
        )
        for path in islice(best_paths(lattice), count)
    )
