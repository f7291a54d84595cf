from dataclasses import replace

import numpy as np
import pytest

from callasr.errors import InputError
from callasr.judge.base import Judge
from callasr.judge.parsing import parse
from callasr.judge.rules.decision import Rules
from callasr.judge.rules.evidence import Evidence
from callasr.judge.rules.genetic import Search, evolve
from callasr.judge.rules.grammar_check import grammar_errors
from callasr.judge.rules.similarity import Responses, jaccard, normalised_edit_distance
from callasr.judge.rules.tuning import Tuner, incorrect_bigrams
from callasr.records import Label

RIGHT, FAULTY = Label(True, True), Label(False, True)
QUICK = Search(generations=100)


def evidence(texts, similarities, ungrammatical=False):
    shape = (len(texts), len(texts[0]))
    similarities = np.broadcast_to(np.array(similarities, float), (shape[0], 3, shape[1]))
    return Evidence(texts, similarities, np.broadcast_to(ungrammatical, shape))


def test_the_cosine_weighs_a_word_by_the_responses_that_hold_it():
    # The weights are map 1, a 1/2 and the 1/2.
    assert Responses(["a map", "the map"]).cosine("map now") == pytest.approx(1 / 1.25**0.5)
    assert Responses(["a map"]).cosine("hello") == 0


def test_the_tag_measures():
    heard, right = ["PRP", "VBP", "NN"], ["PRP", "VBP", "DT", "NN"]
    assert jaccard(heard, right) == 3 / 4
    assert (jaccard(heard, heard[::-1]), normalised_edit_distance(heard, heard[::-1])) == (1, 3 / 5)


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        ("i would like an apple for an hour", []),
        ("can i have a used map", []),
        ("i want a apple", ["a or an"]),
        ("i have a tickets", ["singular determiner before a plural"]),
        ("where is the my bag", ["two determiners"]),
        ("they is late", ["subject and verb disagree"]),
        ("i am come from bern", ["be before a bare verb"]),
        ("i want pay now", ["missing to"]),
    ],
)
def test_the_grammar_check(text, errors):
    assert grammar_errors(*parse([text])) == errors


@pytest.mark.parametrize(
    ("cosine", "tags", "edit", "accept"), [(1, 1, 0, True), (1, 0, 1, True), (1, 0, 0, False), (0, 1, 1, False)]
)
def test_one_tag_measure_is_enough_but_the_cosine_must_pass(cosine, tags, edit, accept):
    rules = Rules([1, 1, 1, 0.5, 0.5, 0.5], [])
    assert rules.accepts(evidence([("a map",)], [[cosine], [tags], [edit]])).tolist() == [accept]


def test_two_of_three_recognisers_must_show_an_error():
    rules = Rules([1 / 3] * 9 + [1.0] * 3, ["a maps"])
    heard = [("a maps", "a map", "a map"), ("a map", "a maps", "a maps")]
    assert rules.accepts(evidence(heard, 1)).tolist() == [True, False]
    flags = [[True, False, False], [False, True, True]]
    assert rules.accepts(evidence([("a map",) * 3] * 2, 1, flags)).tolist() == [True, False]


def test_the_search_climbs():
    random = np.random.default_rng(0)
    best = evolve(np.zeros((100, 30)), lambda genes: genes.sum(axis=1), lambda genes: 1 - genes, QUICK, random)
    assert best.tolist() == [1] * 30


def test_fusion_learns_to_trust_the_better_recogniser():
    random = np.random.default_rng(0)
    right = np.arange(200) % 2 == 0
    similarities = np.stack([random.random(200), 0.5 + 0.1 * right], axis=1)[:, None, :]
    found = evidence([("a", "a")] * 200, similarities)
    rules = Tuner(found, [RIGHT if one else FAULTY for one in right], QUICK, 0.25).weights()
    assert np.reshape(rules.chromosome[:6], (3, 2)).sum(axis=1) == pytest.approx(1)
    assert (rules.accepts(found) == right).mean() > 0.95


def test_the_floor_outranks_a_higher_d():
    # Rejecting only the lowest five has no false rejects, but an IRej of 0.05.
    similarity = np.array([0.1] * 5 + [0.5] * 45 + [0.9] * 50 + [0.5] * 10 + [0.9] * 90)
    found, labels = evidence([("a",)] * 200, similarity[:, None, None]), [FAULTY] * 100 + [RIGHT] * 100
    rejected = [(~Tuner(found, labels, QUICK, floor).weights().accepts(found)[:100]).sum() for floor in (0, 0.25)]
    assert rejected == [5, 50]


def test_bigrams_come_from_faulty_language_that_nothing_right_shares(shop_course, said):
    answers = [
        replace(said("i want two apple now"), label=FAULTY),
        replace(said("an apple now"), label=RIGHT),
        replace(said("other subject"), label=Label(False, False)),
    ]
    assert incorrect_bigrams(shop_course, answers) == ["two apple"]


def test_refining_drops_only_the_bigram_that_costs_right_answers():
    found = evidence([("two map",)] * 4 + [("to maps",)] * 6 + [("two maps",)] * 5, 1)
    tuner = Tuner(found, [FAULTY] * 5 + [RIGHT] * 10, QUICK, 0.25)
    rules = tuner.refine(Rules([1, 1, 1, 0, 0, 0], []), ["never heard", "to maps", "two map"])
    assert rules.bigrams == ["never heard", "two map"]


@pytest.mark.parametrize("system", [1, 2, 3])
def test_a_fused_judge_takes_its_own_number_of_recognisers_or_one(shop_course, shop_answers, said, system):
    answers = [replace(answer, others=(answer.nbest,) * 2) for answer in shop_answers]
    judge = Judge.train(shop_course, answers, "rules", {"system": system, "generations": 20})
    right = "i'd like two apples"
    verdicts = judge.judge([said(right), said("no idea", others=["no idea"] * 2), said(right, others=[right] * 2)])
    assert [verdict.accept for verdict in verdicts] == [True, False, True]
    with pytest.raises(InputError, match="1 or 3 recognisers, not 2"):
        judge.judge([said(right, others=[right])])
