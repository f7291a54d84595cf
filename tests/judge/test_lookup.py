import pytest

from callasr.corpora.spokencall import SpokenCall
from callasr.course import Course
from callasr.judge.base import Judge
from callasr.metrics.task import COUNTS, score_verdicts


def test_the_second_hypothesis_counts_unless_top_is_one(shop_course, said):
    answer = said("i want to apples", "i want two apples")
    (verdict,) = Judge.train(shop_course, method="lookup").judge([answer])
    assert (verdict.accept, verdict.selected.text) == (True, "i want two apples")
    assert not Judge.train(shop_course, (), "lookup", {"top": 1}).judge([answer])[0].accept


@pytest.mark.parametrize(
    ("name", "recogniser", "counts"),
    [
        ("2017_test", "baseline", [376, 340, 268, 7, 4]),
        ("2017_test", "liulishuo", [630, 86, 217, 41, 21]),
        ("2018_A", "baseline", [3567, 658, 1212, 76, 13]),
    ],
)
def test_the_baseline_counts_on_the_tasks_data(real_data, name, recogniser, counts):
    task = SpokenCall(real_data)
    judge = Judge.train(Course.load(task.grammar), method="lookup")
    scores = score_verdicts(judge.judge(task.answers(name, recogniser)))
    assert [scores[count] for count in COUNTS] == counts
