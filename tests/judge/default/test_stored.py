"""Judges that users have stored must keep what their labels taught.

Version 1 of callasr trained stored_v1/judge on invented answers to stored_v1/course.yaml. Never write it again.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from callasr.course import Course
from callasr.formats.answers import read_answers
from callasr.formats.sheet import read_sheet
from callasr.judge.base import Judge
from callasr.judge.default.labels.migration import from_version_1
from callasr.records import Answer, Hypothesis

STORED = Path(__file__).parent / "stored_v1"
COURSE = Course.load(STORED / "course.yaml")


@pytest.fixture(scope="module")
def judge():
    return Judge.load(STORED / "judge", COURSE)


def test_it_keeps_its_thresholds_and_rulings(judge):
    assert (judge.threshold("balanced"), judge.threshold("lenient")) == (0.73, 0.4)
    answer = Answer("a", "lighthouse", (Hypothesis("which way is the lighthouse"),), typed=True)
    assert judge.scorer.labels.ruling(
        judge.scorer.read(replace(answer, exercise=COURSE.find("lighthouse")), answer.nbest[0])
    )
    assert judge.judge([answer])[0].accept


def test_it_stays_nearer_its_old_verdicts_than_a_judge_without_labels(judge):
    answers, rows = read_answers(STORED / "verdicts.tsv"), read_sheet(STORED / "verdicts.tsv").by_id().values()
    old = np.array([float(row["Probability"]) for row in rows])
    kept, untaught = (one.decide(answers) for one in (judge, Judge.train(COURSE)))
    assert np.mean([v.accept == (row["balanced"] == "accept") for v, row in zip(kept, rows, strict=True)]) > 0.8
    errors = [np.abs([verdict.probability for verdict in verdicts] - old).mean() for verdicts in (kept, untaught)]
    assert errors[0] < errors[1]


def test_its_trees_give_what_they_gave(judge):
    stored = json.loads((STORED / "judge/labels.json").read_bytes())["second opinion"]["trees"]
    nodes = stored["nodes"]
    # Values that lie on the limits, where the two versions' rules differ.
    row = np.zeros(len(stored["names"]), np.float32)
    for at, (column, limit, below, _) in enumerate(nodes):
        row[column] = limit if below != at else row[column]
    total = 0
    for node in stored["roots"]:
        for _ in range(stored["depth"]):
            node = nodes[node][2 + (row[nodes[node][0]] >= np.float32(nodes[node][1]))]
        total += nodes[node][1]
    assert judge.scorer.second_opinion.trees.leaf_values(row[None]).sum() == pytest.approx(total, abs=1e-4)


def test_it_can_be_saved_as_the_present_version(judge, tmp_path):
    judge.save(tmp_path / "judge")
    answers = read_answers(STORED / "verdicts.tsv")
    assert Judge.load(tmp_path / "judge", COURSE).decide(answers) == judge.decide(answers)


def test_rulings_on_rewritten_texts_return_to_the_learners_wording():
    stored = {
        "thresholds": {"balanced": 0.5, "lenient": 0.2},
        "rulings": {"p\ti want two maps": False, "p\ti have a chart": True},
        "weights": {
            "answer p\ti need two maps": -4.0,
            "answer p\ti've got a chart": 4.0,
            "answer p\ti want two maps": 1,
        },
    }
    rulings = from_version_1(stored)["labels"]["rulings"]
    assert rulings == {"p\ti need two maps": False, "p\ti have a chart": True, "p\ti have got a chart": True}
