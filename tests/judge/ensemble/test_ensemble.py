from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from callasr.judge.base import Judge
from callasr.judge.ensemble.features.language_models import AnswerModels
from callasr.judge.ensemble.features.table import NAMES, features_of, responses_of
from callasr.judge.ensemble.method import _out_of_fold
from callasr.judge.ensemble.syntax import dependencies, productions
from callasr.judge.ensemble.training import Examples, forest_arrays, train_voters
from callasr.judge.ensemble.voting import Voters
from callasr.judge.parsing import parse


@pytest.fixture(scope="module")
def measure(shop_course):
    def features(text):
        row = features_of(shop_course).measure([shop_course.find("Frag: 2 Äpfel")], responses_of([text]))[0]
        return dict(zip(NAMES[len(AnswerModels.names) :], row, strict=True))

    return features


def test_there_are_54_features_and_the_docs_name_each():
    page = (Path(__file__).parents[3] / "docs/papers.md").read_text(encoding="utf-8")
    assert len(set(NAMES)) == 54
    assert [name for name in NAMES if f"`{name}`" not in page] == []


def test_counts_that_can_be_checked_on_paper(measure):
    features = measure("um <unk> i want want two maps")
    expected = {
        "tokens": 4,
        "tokens_kept_ratio": 4 / 7,
        "unrecognised": 1,
        "unseen_unigrams": 1,
        "unseen_bigrams": 1,
        "unseen_trigrams": 1,
        "missing_words": 1,
        "missing_nouns": 1,
        "missing_ratio": 1 / 4,
        "matches_words": (8 + 2 + 10 + 2 + 2 + 2) / 10,  # i, want, two, i want, want two, i want two
    }
    assert {name: features[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_a_right_answer_scores_better_than_one_off_the_subject(measure):
    right, wrong = measure("i want two apples"), measure("please where is the station")
    for name in right:
        if name.startswith(("lm_grammar", "lm_prompt", "matches", "embedding", "topic")):
            assert right[name] > wrong[name], name
    assert right["parse_score_ratio"] < wrong["parse_score_ratio"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("i would like two apples", []),
        ("i want two apple", ["noun_number"]),
        ("i wants two apples", ["agreement"]),
        ("i wanted two apples", ["verb_form"]),
        ("i want the two apples", ["article"]),
        ("i want for two apples", ["preposition"]),
        ("i like two apples", ["auxiliary"]),
        ("can have two apples", ["pronoun"]),
        ("i want apples two", ["word_order"]),
        ("i want two big apples", ["extra_word"]),
        ("i want apples", ["missing_word"]),
        ("i want two zwetschgen", ["word_choice", "spelling"]),
    ],
)
def test_each_kind_of_error_is_counted(measure, text, kinds):
    counts = {name: count for name, count in measure(text).items() if name.startswith("errors") and count}
    assert counts == {f"errors_{kind}": 1 for kind in kinds}


def test_productions_and_dependencies():
    (parsed,) = parse(["i want a room"])
    assert productions(parsed) == ["S=PRP+VBP+NP", "NP=DT+NN"]
    assert dependencies(parsed) == ["nsubj(want,i)", "ROOT(want,want)", "det(room,a)", "dobj(want,room)"]


def test_a_folds_features_never_see_its_own_labels(shop_answers):
    responses = responses_of([answer.nbest[0].text for answer in shop_answers])
    right, folds = np.array([answer.label.language for answer in shop_answers]), np.arange(160) // 80
    before, after = (_out_of_fold(responses, labels, folds) for labels in (right, right ^ (folds == 0)))
    assert (before[:80] == after[:80]).all()
    assert (before[80:] != after[80:]).any()


def test_the_stored_arrays_vote_as_scikit_learn_does():
    random = np.random.default_rng(0)
    features, new = random.normal(size=(200, 18)), random.normal(size=(50, 18))
    right = features[:, 0] + features[:, 1] + random.normal(scale=0.3, size=200) > 0
    arrays = train_voters(Examples(features, right, np.arange(200) % 6)).arrays
    assert {0, 1} <= set(arrays["columns"])
    rows, new_rows = ((part[:, arrays["columns"]] - arrays["mean"]) / arrays["scale"] for part in (features, new))
    forest = RandomForestClassifier(10, random_state=0).fit(rows, right)
    votes = Voters(arrays | forest_arrays(forest)).probabilities(new)
    assert votes["RF"] == pytest.approx(forest.predict_proba(new_rows)[:, 1])
    assert votes["LR"] == pytest.approx(LogisticRegression().fit(rows, right).predict_proba(new_rows)[:, 1])
    margins = SVC(gamma="auto").fit(rows, right).decision_function(new_rows)
    assert np.corrcoef(np.log(votes["SVC"] / (1 - votes["SVC"])), margins)[0, 1] == pytest.approx(1)
    assert np.corrcoef(votes["XGB"], new[:, 0] + new[:, 1])[0, 1] > 0.8
    assert votes["Ensemble"] == pytest.approx(sum(votes[name] for name in ("LR", "SVC", "RF", "XGB")) / 4)


def test_a_short_sheet_trains_and_the_cleaned_two_best_is_used(shop_course, shop_answers, said):
    answers = sorted(shop_answers[:20], key=lambda answer: answer.label.language)
    judge = Judge.train(shop_course, [replace(answer, speaker=None) for answer in answers], "ensemble")
    (verdict,) = judge.judge([said("i want to apples", "um um i want two apples")])
    assert (verdict.accept, verdict.selected.text) == (True, "um um i want two apples")
    assert (judge.threshold("balanced"), judge.threshold("lenient")) == (0.5, 0.35)
