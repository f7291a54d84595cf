"""Tables 1 and 3 to 7 of Nguyen et al."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall
from callasr.course import Course
from callasr.judge.base import verdict_on, with_exercise
from callasr.judge.ensemble import EnsembleJudge
from callasr.metrics.task import Scores, score_with_intervals
from callasr.papers.layout import NOTHING, d_cell, figure, table
from callasr.papers.published import LIULISHUO_2018
from callasr.progress import log

_TRAINING = {"2017": TRAINING_SETS[:1], "2017 + 2018 A": TRAINING_SETS[:2], "2017 + 2018 A, B, C": TRAINING_SETS}
_BEST = "2017 + 2018 A"

# The paper's tables of the 2017 test set. D is given for each of _CONDITIONS, or the first two.
_CONDITIONS = ("text", "1-best", "2-best")
_SIZES = {
    "2017_train": "3880 / 1342 (802)",
    "2017_test": "716 / 279 (159)",
    "2018_A": "4225 / 1302 (543)",
    "2018_B": "90 / 783 (382)",
    "2018_C": "103 / 196 (165)",
    "2018_test": "750 / 250 (139)",
}
_BY_MODEL = {
    "LR": (4.365, 6.636),
    "SVC": (4.359, 8.329),
    "RF": (3.339, 6.768),
    "XGB": (4.115, 8.005),
    "Ensemble": (4.376, 8.895),
}
_BY_TRAINING = dict(zip(_TRAINING, [(4.376, 8.895), (4.718, 9.791), (3.813, 8.749)], strict=True))
_BY_THRESHOLD = {0.5: (4.718, 9.791, 10.641), 0.4: (6.033, 12.126, 15.181), 0.35: (6.818, 13.872, 20.832)}


def sizes_table(task: SpokenCall) -> str:
    rows = []
    for name, paper in _SIZES.items():
        labels = [answer.label for answer in task.answers(name) if answer.label]
        wrong = [label for label in labels if not label.language]
        ours = f"{len(labels) - len(wrong)} / {len(wrong)} ({sum(label.meaning for label in wrong)})"
        rows.append([name.replace("_", " "), ours if labels else NOTHING, paper])
    return table("Table 1: accepts / rejects (of those, right in meaning)", ["Set", "Ours", "Paper"], rows)


class Experiments:
    """`columns` gives a recogniser for each condition to run. An ensemble trains on the one that it is tested on."""

    def __init__(
        self, task: SpokenCall, course: Course, settings: Mapping[str, Any], columns: Mapping[str, str]
    ) -> None:
        self._task, self._course, self._settings, self._columns = task, course, {**settings, "top": 2}, columns
        self._judges: dict[tuple[str, str], EnsembleJudge] = {}

    def tables(self) -> Iterator[str]:
        header = [cell for column in self._columns for cell in (_title(column), "paper")]
        yield table(
            "Table 3: D on the 2017 test set by model (trained on 2017, threshold 0.5)",
            ["Model", *header],
            ([model, *self._beside(paper, "2017", model=model)] for model, paper in _BY_MODEL.items()),
        )
        yield table(
            "Table 4: D on the 2017 test set by training set (threshold 0.5)",
            ["Training set", *header],
            ([training, *self._beside(paper, training)] for training, paper in _BY_TRAINING.items()),
        )
        yield table(
            f"Table 5: D on the 2017 test set by threshold (trained on {_BEST})",
            ["Threshold", *header],
            ([threshold, *self._beside(paper, _BEST, threshold)] for threshold, paper in _BY_THRESHOLD.items()),
        )
        for column in self._columns if self._task.is_labelled("2018_test") else ():
            yield table(
                f"Table {6 if column == 'text' else 7}: the 2018 test set ({_title(column)})",
                ["Threshold", "F1", "paper", "D", "paper", "IRej", "paper"],
                (self._in_2018(column, threshold, paper) for threshold, paper in LIULISHUO_2018[column].items()),
            )

    def _beside(
        self, papers: tuple[float, ...], training: str, threshold: float = 0.5, model: str = "Ensemble"
    ) -> Iterator[str]:
        published = dict(zip(_CONDITIONS, papers, strict=False))
        for column in self._columns:
            yield d_cell(self._scores(column, training, "2017_test", threshold, model))
            yield figure(published.get(column))

    def _in_2018(self, column: str, threshold: float, paper: tuple[float, ...]) -> list[object]:
        scores = self._scores(column, _BEST, "2018_test", threshold, "Ensemble")
        ours = (figure(scores["F1"]), d_cell(scores), figure(scores["IRej"]))
        return [threshold, *(cell for pair in zip(ours, map(figure, paper), strict=True) for cell in pair)]

    def _scores(self, column: str, training: str, test: str, threshold: float, model: str) -> Scores:
        recogniser, depth = self._columns[column], 2 if column == "2-best" else 1
        if (recogniser, training) not in self._judges:
            log.info(f"Training the ensemble on {training}, as {recogniser} heard it")
            answers = [answer for part in _TRAINING[training] for answer in self._task.answers(part, recogniser)]
            prompted = [with_exercise(answer, self._course) for answer in answers if answer.label]
            self._judges[recogniser, training] = EnsembleJudge.fit(self._course, prompted, self._settings)
        answers = [replace(answer, nbest=answer.nbest[:depth]) for answer in self._task.answers(test, recogniser)]
        votes = self._judges[recogniser, training].votes(answers)[model]
        return score_with_intervals([verdict_on(*pair, threshold) for pair in zip(answers, votes, strict=True)])


def _title(column: str) -> str:
    return column if column == "text" else f"speech, {column}"
