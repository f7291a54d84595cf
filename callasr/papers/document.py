"""The page that holds all the tables."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from callasr.corpora.spokencall import SpokenCall
from callasr.course import Course
from callasr.judge.base import STRICTNESSES, Judge
from callasr.metrics.task import score_with_intervals
from callasr.papers import birzeit, liulishuo
from callasr.papers.layout import d_cell, figure, table

_MEASURES = ("IRej", "Dfull", "F1", "AUC")
_INTRODUCTION = """\
# Results: the Spoken CALL Shared Task

`./run.sh spokencall --data DIR` wrote this page. Brackets hold 95% bootstrap intervals over answers. A † marks IRej
below 0.25, where the task would not rank a system. D rests on a few false rejects, so its intervals are wide.
"""
_LIULISHUO = """\
## The ensemble (Nguyen et al., Liulishuo)

"Text" is the output of each year's baseline recogniser, and "speech" the published 1-best of the authors' own. The
figures differ from the paper's because the parser, the error counter and the error corpora are substitutes, because
the grammar is Birmingham's expanded one, and because the paper does not give its classifiers' settings.
The authors' 2-best lists are not published, so only the recipe's speech side has a 2-best column.
"""
_BIRZEIT = """\
## The rules (Ateeq et al., Birzeit)

The paper reports only the 2018 test set, where the baseline recogniser makes less than half as many errors as on the
2017 one. It fuses that recogniser with Google's and Bing's; here Liulishuo's is the only other. Its grammar checker is
replaced too. The searches end on the IRej floor of their training data, so other speakers can fall below it.
"""
_STORED = """\
## The judges that the recipe stores

Each has learned from every recogniser's output, and is tested here on one at a time. The stored rules
take their IRej floor from the recipe's settings.
"""


def document(task: SpokenCall, judges: list[Path], settings: Mapping[str, Any]) -> str:
    course = Course.load(task.grammar)
    columns = dict(zip(("text", "1-best"), task.recognisers, strict=False))
    parts = [
        _INTRODUCTION,
        _LIULISHUO,
        liulishuo.sizes_table(task),
        *liulishuo.Experiments(task, course, settings.get("ensemble") or {}, columns).tables(),
        _BIRZEIT,
        *birzeit.tables(task, course, settings.get("rules") or {}),
    ]
    if judges:
        parts += [_STORED, *_stored(task, [Judge.load(folder, course) for folder in judges])]
    return "\n".join(parts)


def _stored(task: SpokenCall, judges: list[Judge]) -> Iterator[str]:
    for test in filter(task.is_labelled, ("2017_test", "2018_test")):
        rows = []
        for judge in judges:
            adjustable = len(set(map(judge.threshold, STRICTNESSES))) > 1
            for recogniser in task.recognisers:
                for strictness in STRICTNESSES if adjustable else STRICTNESSES[:1]:
                    scores = score_with_intervals(judge.decide(task.answers(test, recogniser), strictness))
                    name = f"{judge.method}, {strictness}" if adjustable else judge.method
                    rows.append([name, recogniser, d_cell(scores), *(figure(scores[one]) for one in _MEASURES)])
        yield table(f"The {test[:4]} test set", ["Judge", "Recogniser", "D", *_MEASURES], rows)
