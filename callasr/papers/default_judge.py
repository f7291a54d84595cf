"""The default judge's tables on the Spoken CALL Shared Task."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall
from callasr.course import Course
from callasr.judge.base import STRICTNESSES, Judge, with_exercise
from callasr.judge.default.judge import DefaultJudge, DefaultSettings
from callasr.judge.folds import speaker_folds
from callasr.metrics.task import score_with_intervals
from callasr.papers.layout import d_cell, figure, table
from callasr.progress import track
from callasr.records import Answer, Verdict

_FOLDS = 5
_KEPT_RESPONSES = 3
_SETTINGS = {"excuse_meaning": True}
_COLUMNS = ["Input", "Judge", "Lenient D", "its IRej", "Balanced Dfull", "its F1", "AUC"]
_INTRODUCTION = """\
## The default judge

With labels, it learns from the 2017 training set and the 2018 sets A, B and C, with every recogniser's output and the
transcripts. Its thresholds come from those sets' folds. "Baseline" is each year's text task. Liulishuo's output has
word confidences, which "text only" leaves out. The cross-validation trains the whole judge again for each fold.
"With labels" has the setting `excuse_meaning`, which lets `lenient` pass another number or item as misheard.
"""

Verdicts = dict[str, list[Verdict]]  # by strictness


def training_answers(task: SpokenCall) -> list[Answer]:
    others = [recogniser for recogniser in task.recognisers if recogniser != "baseline"]
    return [answer for name in TRAINING_SETS for answer in task.answers(name, others=others) if answer.label]


def document(task: SpokenCall) -> str:
    course, training = Course.load(task.grammar), training_answers(task)
    taught = _taught(course, training)
    judges = {
        "with labels": taught,
        "with labels, default settings": DefaultJudge(course, DefaultSettings(), taught.scorer, taught.thresholds),
        "no labels": Judge.train(course),
        f"no labels, {_KEPT_RESPONSES} random responses a prompt": Judge.train(thinned(course)),
    }
    parts = [_INTRODUCTION]
    for test in filter(task.is_labelled, ("2017_test", "2018_test")):
        answers = task.answers(test, others=[name for name in task.recognisers if name != "baseline"])
        rows = [
            _row(source, name, _verdicts(judge, heard))
            for name, judge in judges.items()
            for source, heard in _inputs(answers)
        ]
        parts.append(table(f"The {test[:4]} test set", _COLUMNS, rows))
    named = [answer for answer in training if answer.speaker]
    rows = [_row(source, "with labels", verdicts) for source, verdicts in _cross_validate(course, training).items()]
    rows += [_row(source, "no labels", _verdicts(judges["no labels"], heard)) for source, heard in _inputs(named)]
    parts.append(table(f"The 2018 sets A, B and C, in {_FOLDS} folds by speaker", _COLUMNS, rows))
    return "\n".join(parts)


def _taught(course: Course, answers: Sequence[Answer]) -> DefaultJudge:
    return DefaultJudge.fit(course, [with_exercise(answer, course) for answer in answers], _SETTINGS)


def thinned(course: Course) -> Course:
    draw = random.Random(0)
    return Course(
        replace(exercise, responses=tuple(draw.sample(responses, min(len(responses), _KEPT_RESPONSES))), written=())
        for exercise in course
        if (responses := exercise.responses)
    )


def _inputs(answers: Sequence[Answer]) -> Iterator[tuple[str, list[Answer]]]:
    yield "baseline", [replace(answer, others=()) for answer in answers]
    # Rows that Liulishuo's output lacks, where the baseline stands in, are left out.
    if both := [answer for answer in answers if answer.others and answer.others[0] is not answer.nbest]:
        second = [replace(answer, nbest=answer.others[0], others=()) for answer in both]
        yield "Liulishuo", second
        yield "Liulishuo, text only", [replace(one, nbest=(replace(one.nbest[0], words=()),)) for one in second]
        yield "both", both


def _verdicts(judge: Judge, answers: Sequence[Answer]) -> Verdicts:
    return {strictness: judge.decide(answers, strictness) for strictness in STRICTNESSES}


def _cross_validate(course: Course, training: Sequence[Answer]) -> dict[str, Verdicts]:
    """Verdicts on the answers of named speakers. The others are always trained on."""
    named = [answer for answer in training if answer.speaker]
    fold_of = dict(zip((answer.speaker for answer in named), speaker_folds(named, _FOLDS), strict=True))
    pooled: dict[str, Verdicts] = {}
    for fold in track(range(_FOLDS), "Cross-validating"):
        judge = _taught(course, [answer for answer in training if fold_of.get(answer.speaker) != fold])
        for source, heard in _inputs([answer for answer in named if fold_of[answer.speaker] == fold]):
            for strictness, verdicts in _verdicts(judge, heard).items():
                pooled.setdefault(source, {}).setdefault(strictness, []).extend(verdicts)
    return pooled


def _row(source: str, judge: str, verdicts: Verdicts) -> list[str]:
    lenient, balanced = score_with_intervals(verdicts["lenient"]), score_with_intervals(verdicts["balanced"])
    figures = [lenient["IRej"], balanced["Dfull"], balanced["F1"], balanced["AUC"]]
    return [source, judge, d_cell(lenient), *map(figure, figures)]
