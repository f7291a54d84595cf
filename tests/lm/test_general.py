import numpy as np
import pytest
from pocketsphinx import Config, LogMath, NGramModel

from callasr.lm.general import commonest_words, general_english, trie_path
from callasr.lm.ngram import pack


def test_odds_are_those_that_pocketsphinx_gives():
    words = commonest_words(300)
    ours, theirs = general_english([*words, "notaword"]), NGramModel(Config(), LogMath(), str(trie_path()))
    assert "notaword" not in ours.words
    for first, second, *last in np.random.default_rng(0).choice(words[:60], (300, 4)).tolist():
        columns = [np.array([ours.words.index(word) for word in pair]) for pair in ([first] * 2, [second] * 2, last)]
        one, other = ours.probability(pack(columns, len(ours.words)), 3)
        difference = theirs.prob([last[0], second, first]) - theirs.prob([last[1], second, first])
        assert one / other == pytest.approx(1.0001**difference, rel=2e-3)
