import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, roc_auc_score

from callasr.metrics.task import measures, outcome, score
from callasr.records import Label

RIGHT, FAULTY, WRONG = Label(True, True), Label(False, True), Label(False, False)


@pytest.mark.parametrize(
    ("counts", "d", "dfull", "f1"),
    [((654, 62, 163, 56, 60), 4.718, 2.70, 0.764), ((707, 9, 116, 81, 82), 20.832, 5.28, 0.733)],
)
def test_liulishuos_published_scores(counts, d, dfull, f1):
    found = measures(*counts)
    assert [round(float(found[name]), digits) for name, digits in (("D", 3), ("Dfull", 2), ("F1", 3))] == [d, dfull, f1]


def test_the_language_label_goes_first():
    assert [outcome(Label(True, False), accept) for accept in (True, False)] == ["CA", "FR"]


def test_no_false_rejects_make_d_infinite_and_no_rejects_leave_it_undefined():
    labels = [RIGHT, FAULTY, WRONG] * 10
    scores = score(labels, [True, False, True] * 10, resamples=100)
    assert (scores["D"], scores.intervals["D"]) == (math.inf, (math.inf, math.inf))
    assert (scores["IRej"], scores.below_floor) == (0.25, False)
    lax = score(labels, [True] * 30, resamples=100)
    assert math.isnan(lax["D"])
    assert lax.below_floor


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.2, 0.5, 0.9])), max_size=30))
def test_auc_and_f1_equal_scikit_learns(rows):
    right, probabilities = zip((True, 0.5), (False, 0.2), *rows, strict=True)
    accepts = [probability >= 0.5 for probability in probabilities]
    scores = score([RIGHT if one else WRONG for one in right], accepts, probabilities)
    assert scores["AUC"] == pytest.approx(roc_auc_score(right, probabilities))
    assert scores["F1"] == pytest.approx(f1_score(right, accepts, average="macro"))


def test_the_interval_is_the_binomial_one_and_widens_when_speakers_differ():
    labels, accepts = [RIGHT] * 400, [True] * 200 + [False] * 200
    assert score(labels, accepts, resamples=1000).intervals["CRej"] == pytest.approx((0.451, 0.549), abs=0.01)
    speakers = [str(row // 40) for row in range(400)]
    assert score(labels, accepts, None, speakers, 1000).intervals["CRej"] == pytest.approx((0.2, 0.8))
