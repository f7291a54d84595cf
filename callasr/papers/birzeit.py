"""Table 2 of Ateeq et al."""

from collections.abc import Iterator, Mapping
from typing import Any

from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall
from callasr.course import Course
from callasr.judge.base import Judge
from callasr.metrics.task import IREJ_FLOOR, score_with_intervals
from callasr.papers.layout import d_cell, figure, table
from callasr.papers.published import BIRZEIT
from callasr.progress import log


def tables(task: SpokenCall, course: Course, settings: Mapping[str, Any], title: str = "Table 2") -> Iterator[str]:
    """All systems train on the 2018 sets, with the paper's IRej floor. Systems 2 and 3 fuse every recogniser."""
    systems: dict[str, tuple[Judge, list[str]]] = {"Baseline": (Judge.train(course, (), "lookup", {"top": 1}), [])}
    for system in (1, 2, 3):
        log.info(f"Training the rules' system {system}")
        others = task.recognisers[1:] if system > 1 else []
        answers = [answer for name in TRAINING_SETS[1:] for answer in task.answers(name, others=others)]
        judge = Judge.train(course, answers, "rules", {**settings, "system": system, "irej_floor": IREJ_FLOOR})
        systems[f"System {system}"] = judge, others
    for test in filter(task.is_labelled, ("2017_test", "2018_test")):
        rows = []
        for name, (judge, others) in systems.items():
            scores = score_with_intervals(judge.decide(task.answers(test, others=others)))
            ours = (figure(scores["IRej"]), figure(scores["CRej"]), d_cell(scores))
            rows.append([name, 1 + len(others), *ours, " / ".join(map(str, BIRZEIT[name]))])
        header = ["System", "Recognisers", "IRej", "CRej", "D", "Paper's IRej / CRej / D, 2018 test set"]
        yield table(f"{title}: the {test[:4]} test set", header, rows)
