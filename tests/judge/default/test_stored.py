"""Judges that users have stored must keep their verdicts.

stored_v1/judge was trained on invented answers to stored_v1/course.yaml. Never write that folder again. If this test
fails, a cue, a fault or a measure has changed its meaning: give the new one a new name, and keep the old.
"""

from pathlib import Path

import pytest

from callasr.course import Course
from callasr.formats.answers import read_answers
from callasr.formats.sheet import read_sheet
from callasr.judge.base import STRICTNESSES, Judge

STORED = Path(__file__).parent / "stored_v1"


@pytest.mark.parametrize("strictness", STRICTNESSES)
def test_a_judge_of_version_1_gives_the_verdicts_that_it_gave(strictness):
    judge = Judge.load(STORED / "judge", Course.load(STORED / "course.yaml"))
    verdicts = judge.judge(read_answers(STORED / "verdicts.tsv"), strictness)
    rows = read_sheet(STORED / "verdicts.tsv").by_id().values()
    assert [verdict.accept for verdict in verdicts] == [row[strictness] == "accept" for row in rows]
    assert [v.probability for v in verdicts] == pytest.approx([float(row["Probability"]) for row in rows], abs=1e-3)
