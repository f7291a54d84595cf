"""Cross-validation folds that keep each speaker's answers together."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from callasr.records import Answer


def speaker_folds(answers: Sequence[Answer], count: int) -> NDArray[np.intp]:
    """Each answer's fold. Runs of rows stand in for unnamed or too few speakers: sheets list a sitting together."""
    named = len({answer.speaker for answer in answers} - {None}) >= count
    run = max(len(answers) // (4 * count), 1)
    groups = [answer.speaker if named and answer.speaker else row // run for row, answer in enumerate(answers)]
    sizes = [0] * count
    fold_of = {}
    for group, size in Counter(groups).most_common():
        fold_of[group] = sizes.index(min(sizes))
        sizes[fold_of[group]] += size
    return np.array([fold_of[group] for group in groups], dtype=np.intp)
