"""What every method must do."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from callasr.course import Course, Exercise
from callasr.errors import InputError
from callasr.judge.base import METHODS, Judge
from callasr.records import PronunciationScores, WordScore
from callasr.text.normalise import normalise


@pytest.fixture(scope="module", params=list(METHODS))
def judge(request, shop_course, shop_answers):
    return Judge.train(shop_course, shop_answers, request.param)


@pytest.fixture
def saved(tmp_path, shop_course):
    Judge.train(shop_course, method="lookup").save(tmp_path / "judge")
    return tmp_path / "judge"


def test_accepts_a_listed_response_and_explains_a_reject(judge, said):
    right, wrong = judge.judge([said("can i have two apples"), said("where is the station")])
    assert (right.accept, right.feedback) == (True, None)
    assert not wrong.accept
    assert normalise(wrong.feedback.expected) in judge.course.find("Frag: 2 Äpfel").responses
    assert 0 <= wrong.probability < right.probability <= 1


def test_silence_is_rejected_whatever_else_was_heard(judge, said):
    (verdict,) = judge.judge([said("", "i want two apples")], "lenient")
    assert (verdict.accept, verdict.probability, verdict.feedback.kind) == (False, 0, "no speech")


@pytest.mark.parametrize("text", ["<unk>", "um", "<unk> uh <unk>", "zzz " * 150 + "end"])
def test_noise_is_rejected(judge, said, text):
    assert not judge.judge([said(text)], "lenient")[0].accept


def test_no_answers_give_no_verdicts(judge):
    assert judge.judge([]) == []


def test_an_unknown_prompt_names_the_row_and_the_nearest(judge, said):
    with pytest.raises(InputError, match=r"class.tsv, line 7.*Frag: 2 Äpfel"):
        judge.judge([said("", prompt="Frag: 2 Äpfeln")])


def test_a_verdict_does_not_depend_on_its_neighbours(judge, shop_answers):
    together = judge.judge(shop_answers[:8])
    alone = [judge.judge([answer])[0] for answer in shop_answers[:8]]
    assert [one.probability for one in alone] == pytest.approx([one.probability for one in together], abs=1e-6)


def test_threads_share_a_judge(judge, shop_answers):
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda answer: judge.judge([answer])[0].accept, shop_answers[:16]))
    assert together == [verdict.accept for verdict in judge.judge(shop_answers[:16])]


def test_an_answer_may_bring_its_own_exercise(judge, said):
    own = Exercise("Frag: 2 Äpfel", ("i want two pears",))
    answers = [replace(said(text), exercise=own) for text in ("i want two pears", "where is the station")]
    if judge.method == "ensemble":
        with pytest.raises(InputError, match="only its course's exercises"):
            judge.judge(answers)
    else:
        assert [verdict.accept for verdict in judge.judge(answers)] == [True, False]


@pytest.mark.parametrize(("total", "accepted"), [(5.9, False), (6, True)])
def test_right_words_may_be_rejected_for_their_pronunciation(said, total, accepted):
    scores = PronunciationScores(5, 5, 5, total, (WordScore("three", 0, 1, 2, marked=True),), 60)
    heard = replace(said("three").nbest[0], pronunciation=scores)
    answer = replace(said(), nbest=(heard,), exercise=Exercise("3", ("three",), least_pronunciation=6))
    (verdict,) = Judge.train(Course([])).judge([answer])
    assert verdict.accept == accepted
    assert accepted or (verdict.feedback.kind == "pronunciation" and "*three*" in verdict.feedback.message)


def test_a_moved_judge_gives_the_same_verdicts(judge, shop_answers, tmp_path):
    judge.save(tmp_path / "first")
    shutil.move(tmp_path / "first", tmp_path / "moved")
    Judge.load(tmp_path / "moved", judge.course).save(tmp_path / "again")
    assert Judge.load(tmp_path / "again", judge.course).judge(shop_answers) == judge.judge(shop_answers)
    assert not {".pkl", ".pickle", ".joblib"} & {path.suffix for path in tmp_path.rglob("*")}


def test_a_stored_judge_serves_a_course_that_has_grown(judge, said, tmp_path):
    judge.save(tmp_path / "judge")
    pears = Exercise("Frag: 2 Birnen", ("i want two pears", "can i have two pears", "i need two pears please"))
    loaded = Judge.load(tmp_path / "judge", Course([*judge.course, pears]))
    right, wrong = loaded.judge(said(text, prompt=pears.prompt) for text in ("i want two pears", "my name is kim"))
    assert right.probability > wrong.probability
    assert not wrong.accept


@pytest.mark.parametrize("name", ["judge.json", "settings.json"])
def test_a_damaged_file_is_named(saved, shop_course, name):
    (saved / name).write_text("{")
    with pytest.raises(InputError, match=f"{name} is missing or damaged"):
        Judge.load(saved, shop_course)


@pytest.mark.parametrize("change", [{"version": 99}, {"method": "telepathy"}])
def test_a_newer_judge_is_refused(saved, shop_course, change):
    (saved / "judge.json").write_text(json.dumps(json.loads((saved / "judge.json").read_text()) | change))
    with pytest.raises(InputError, match="a newer callasr"):
        Judge.load(saved, shop_course)


def test_another_folder_is_no_judge(tmp_path, shop_course):
    with pytest.raises(InputError, match="not a judge"):
        Judge.load(tmp_path, shop_course)


@pytest.mark.parametrize("method", ["rules", "ensemble"])
def test_the_papers_methods_ask_for_labels(shop_course, method):
    with pytest.raises(InputError, match="learns from labelled answers"):
        Judge.train(shop_course, method=method)
