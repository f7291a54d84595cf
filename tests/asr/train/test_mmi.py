from itertools import combinations, product
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from callasr.asr.train.dnn.examples import Example
from callasr.asr.train.dnn.mmi import Mmi, count_pairs

UNITS = [(0, 1), (2, 3), (4, 3)]


def example(units, bounds):
    return Example(
        None, SimpleNamespace(frames=bounds[-1]), np.array([UNITS[u] for u in units]), np.array(bounds), None
    )


def by_enumeration(mmi, scores, spoken):
    """Every way to cut the frames into units, written out."""
    frames, anything, transcript = len(scores), [], []
    for count in range(1, frames + 1):
        for cuts, units in product(combinations(range(1, frames), count - 1), product(range(3), repeat=count)):
            path = Example(None, None, np.array([UNITS[u] for u in units]), np.array([0, *cuts, frames]), None)
            bigram = mmi._log_start[units[0]] + mmi._log_next[list(units[:-1]), list(units[1:])].sum()
            anything.append(scores[range(frames), path.frame_pdfs()].sum() + bigram)
            if list(units) == spoken:
                transcript.append(anything[-1])
    return torch.stack(anything).logsumexp(0) - torch.stack(transcript).logsumexp(0)


@pytest.mark.parametrize("seed", range(3))
def test_loss_and_gradient_of_a_padded_batch_match_enumeration(seed):
    batch = [example([0, 1, 2], [0, 1, 3, 4]), example([2, 0], [0, 2, 3]), example([0], [0, 2])]
    mmi = Mmi(count_pairs(batch), torch.device("cpu"))
    scores = (2 * torch.randn(3, 4, 5, generator=torch.Generator().manual_seed(seed))).requires_grad_()
    expected = sum(
        by_enumeration(mmi, scores[row, :frames], spoken)
        for row, (frames, spoken) in enumerate([(4, [0, 1, 2]), (3, [2, 0]), (2, [0])])
    )
    expected.backward()
    loss, gradient = mmi(scores, batch)
    assert loss == pytest.approx(expected.item(), abs=1e-3)
    assert torch.allclose(gradient, scores.grad, atol=1e-4)
