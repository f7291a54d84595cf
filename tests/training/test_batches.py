import numpy as np
import pytest

from callasr.training.batches import shuffled_batches


@pytest.mark.parametrize("seed", range(20))
def test_every_example_is_in_one_batch_that_keeps_to_the_limit(seed):
    rng = np.random.default_rng(seed)
    lengths, most = sorted(rng.integers(1, 50, rng.integers(40)).tolist()), rng.integers(1, 120)
    batches = shuffled_batches(lengths, int, most, rng)
    assert sorted(length for batch in batches for length in batch) == lengths
    assert all(len(batch) == 1 or len(batch) * max(batch) <= most for batch in batches)
