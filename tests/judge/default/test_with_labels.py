from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from callasr.corpora.spokencall import SpokenCall
from callasr.course import Course
from callasr.judge.base import Judge
from callasr.judge.default.labels import thresholds
from callasr.judge.default.odds.logistic import fit_logistic, sigmoid
from callasr.metrics.task import score, score_verdicts
from callasr.records import Answer, Hypothesis, Label

RIGHT, FAULTY = Label(True, True), Label(False, True)


def labelled(answer, label, transcription=None):
    return [replace(answer, label=label, speaker=speaker, transcription=transcription) for speaker in "abc"]


def test_a_few_labels_settle_an_answer_and_leave_the_rest(shop_course, said):
    unlisted, listed = said("i want two of those"), said("i need two apples")
    judge = Judge.train(shop_course, labelled(unlisted, RIGHT) + labelled(listed, FAULTY))
    answers = [unlisted, listed, said("i want two apples"), said("i want three apples"), said("i want two apple")]
    verdicts = judge.judge(answers)
    assert [verdict.accept for verdict in verdicts] == [True, False, True, False, False]
    assert verdicts[1].feedback.expected == "I want two apples."


@pytest.mark.parametrize("label", [RIGHT, FAULTY])
@pytest.mark.parametrize("text", ["", "two apples it is"])
def test_one_label_of_either_kind_does_no_harm(shop_course, said, label, text):
    judge = Judge.train(shop_course, [replace(said(text), label=label)])
    assert [v.accept for v in judge.judge([said("i want two apples"), said("i want two maps")])] == [True, False]


def test_a_recognisers_habit_passes_only_while_the_meaning_stands(shop_course, shop_answers, said):
    rows = list(shop_answers)
    for exercise in shop_course:
        right = exercise.responses[0]
        rows += labelled(said(right.replace("want", "want the"), prompt=exercise.prompt), RIGHT, right)
    rows += 3 * labelled(said("i want three apples"), RIGHT, "i want two apples")
    judge = Judge.train(shop_course, rows)
    habit, number = judge.judge([said("i would like the two apples"), said("i want three apples")])
    assert habit.accept
    assert not number.accept


def test_a_few_labels_move_no_other_verdict(shop_course, said):
    marked = [
        replace(said(exercise.responses[0].replace("i want", "i wants"), prompt=exercise.prompt), label=RIGHT)
        for exercise in list(shop_course)[1:11]
    ]
    others = [said(text) for text in ("i wants two apples", "i want two apple", "i want two apples")]
    judge = Judge.train(shop_course, marked)
    assert all(verdict.accept for verdict in judge.judge(marked))
    assert judge.judge(others) == Judge.train(shop_course).judge(others)


def test_a_label_on_a_typo_says_nothing_about_the_right_spelling(shop_course, said):
    typo, right = (replace(said(text), typed=True) for text in ("i want too apples", "i want two apples"))
    judge = Judge.train(shop_course, [replace(typo, label=FAULTY)])
    assert [verdict.accept for verdict in judge.judge([typo, right])] == [False, True]


def test_one_label_on_a_recording_without_its_words_overrules_nothing(shop_course, said):
    heard = replace(said("i want three apples"), typed=False, label=RIGHT)
    assert not Judge.train(shop_course, [heard]).judge([heard])[0].accept


def test_only_a_setting_lets_lenient_pass_another_number(shop_course, shop_answers, said, tmp_path):
    misheard = [
        replace(said(right.replace("two", "three"), prompt=prompt), label=RIGHT, transcription=right)
        for prompt, right in ((one.prompt, one.responses[0]) for one in shop_course if " 2 " in one.prompt)
    ]
    for excused in (False, True):
        Judge.train(shop_course, [*shop_answers, *5 * misheard], settings={"excuse_meaning": excused}).save(
            tmp_path / "j"
        )
        (verdict,) = Judge.load(tmp_path / "j", shop_course).judge([said("i want three apples")], "lenient")
        assert verdict.probability > 0.3
        assert verdict.accept == excused


def test_a_label_on_a_misheard_recording_settles_nothing_about_the_words_heard(shop_course, said):
    repaired = replace(said("can i have two apples"), label=FAULTY, transcription="can i have two apple")
    garbled = replace(said("i want three apples"), label=RIGHT, transcription="i want two apples")
    listed, number = Judge.train(shop_course, [repaired, garbled]).judge([repaired, garbled], "lenient")
    assert listed.probability > 0.7
    assert not number.accept


def test_lenient_keeps_irej_above_the_floor_on_fresh_answers():
    random = np.random.default_rng(0)

    def sample():
        probabilities = random.beta(1.2, 0.6, 4000)
        return [
            Label(right, right or random.random() < 0.6) for right in random.random(4000) < probabilities
        ], probabilities

    labels, probabilities = sample()
    answers = [Answer("a", "p", (Hypothesis("x"),), speaker=str(n % 40), label=one) for n, one in enumerate(labels)]
    chosen = thresholds.choose(answers, probabilities)
    labels, probabilities = sample()
    assert 0.25 < score(labels, probabilities >= chosen["lenient"])["IRej"] < 0.4
    assert chosen["lenient"] < 0.5 <= chosen["balanced"]


@given(st.integers(0, 20))
def test_the_regression_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    rows, weights = random.normal(size=(200, 4)), random.uniform(0.2, 2, 200)
    right = random.random(200) < sigmoid(rows @ [2, -1, 0, 1])
    theirs = LogisticRegression(C=1 / 3, fit_intercept=False).fit(rows, right, weights).coef_[0]
    assert fit_logistic(rows, right, 3, weights=weights) == pytest.approx(theirs, abs=0.02)
    assert fit_logistic(rows, right, 3, signs=-np.ones(4))[[0, 3]].tolist() == [0, 0]


def test_labels_beat_the_course_alone_on_new_speakers(real_data):
    task = SpokenCall(real_data)
    course = Course.load(task.grammar)
    answers = [answer for name in ("2018_A", "2018_B", "2018_C") for answer in task.answers(name)][::3]
    held_out = set(sorted({answer.speaker for answer in answers})[::3])
    test = [answer for answer in answers if answer.speaker in held_out]
    taught = Judge.train(course, [answer for answer in answers if answer.speaker not in held_out])
    verdicts = taught.judge(test, "lenient")
    scores = score_verdicts(verdicts)
    assert scores["AUC"] > score_verdicts(Judge.train(course).judge(test))["AUC"] + 0.015 > 0.85
    assert scores["IRej"] > 0.25
    stated, true = np.mean([(verdict.probability, verdict.answer.label.language) for verdict in verdicts], axis=0)
    assert stated == pytest.approx(true, abs=0.04)
