import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.lm.interpolation import Interpolation, load_arpa
from callasr.lm.ngram import START, mix, pack
from callasr.lm.witten_bell import estimate

sentences = st.lists(st.lists(st.sampled_from("abcdef"), max_size=6), min_size=1, max_size=8)
other_sentences = st.lists(st.lists(st.sampled_from("defgh"), max_size=6), min_size=1, max_size=8)


def probability(model, *ngram):
    key = pack([np.array([model.words.index(word)]) for word in ngram], len(model.words))
    return model.probability(key, len(ngram))[0]


def assert_normalised(model):
    base = len(model.words)
    sums = model.probability(np.arange(base**3), 3).reshape(-1, base).sum(axis=1)
    assert sums == pytest.approx(1)


def test_witten_bell_by_hand():
    model = estimate([["a", "b"], ["a", "c"]], order=2)
    # Six tokens of four types, and five words that can be predicted. "a" has two followers in two tokens.
    assert probability(model, "b") == pytest.approx((1 + 4 / 5) / 10)
    assert probability(model, "a", "b") == pytest.approx((1 + 2 * 0.18) / 4)


@given(sentences, other_sentences, st.integers(1, 20))
def test_every_operation_keeps_each_history_summing_to_one(first, second, size):
    model = estimate(first)
    mixed = mix([(model, 0.8), (estimate(second, order=2), 0.2)])
    fewer_words = mixed.over([word for word in mixed.words if word != "d"]).rescaled()
    for result in (model, mixed, mixed.pruned(size), fewer_words, mixed.leaning_to(model, 0.5)):
        assert_normalised(result)


@given(sentences)
def test_dropping_a_word_keeps_the_odds_between_the_others(text):
    model = estimate([*text, ["a", "b", "c"]])
    smaller = model.over([word for word in model.words if word != "c"]).rescaled()
    rest = 1 - probability(model, "a", "b", "c")
    assert probability(smaller, "a", "b", "a") == pytest.approx(probability(model, "a", "b", "a") / rest)


def test_a_mixture_is_the_weighted_sum():
    first, second = estimate([["a", "b", "c"]]), estimate([["a", "b", "d"], ["c"]])
    expected = 0.8 * probability(first, "a", "b", "c") + 0.2 * probability(second, "a", "b", "c")
    assert probability(mix([(first, 0.8), (second, 0.2)]), "a", "b", "c") == pytest.approx(expected)


@given(text=sentences, others=other_sentences, history=st.lists(st.sampled_from("abcdefgh"), max_size=4))
def test_interpolation_through_kenlm_is_linear_and_sums_to_one(tmp_path_factory, text, others, history):
    folder = tmp_path_factory.mktemp("lm")
    generic, prompt = estimate(text + others, vocabulary="abcdefgh"), estimate(text)
    generic.write_arpa(folder / "generic")
    prompt.write_arpa(folder / "prompt")
    lm, state = Interpolation(load_arpa(folder / "generic"), load_arpa(folder / "prompt"), 0.2), 0
    for word in history:
        state = lm.advance(state, word)[1]
    found = {word: math.exp(-lm.advance(state, word)[0]) for word in generic.words if word != START}
    assert sum(found.values()) == pytest.approx(1, abs=1e-3)
    context, own = [START, *history][-2:], prompt.over(generic.words)
    for word, value in found.items():
        expected = 0.8 * probability(generic, *context, word) + 0.2 * probability(own, *context, word)
        assert value == pytest.approx(expected, rel=1e-3)
