"""What each part of the default judge earns, on speakers that it has not heard.

python benchmarks/judge_ablation.py DIR    # the folder of the shared task's files
"""

import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import log_loss, roc_auc_score

from callasr.corpora.spokencall import SpokenCall
from callasr.course import Course
from callasr.judge.base import with_exercise
from callasr.judge.default.labels.cues import GROUPS
from callasr.judge.default.scorer import Scorer
from callasr.judge.default.training import Training
from callasr.judge.folds import speaker_folds
from callasr.metrics.task import COUNTS, measures, outcome
from callasr.papers.default_judge import training_answers
from callasr.records import Answer, Hypothesis

FOLDS = 5
LENIENT_IREJS = np.linspace(0.25, 0.4, 16)


def cell(answers: Sequence[Answer], probabilities: Sequence[float]) -> str:
    """AUC, log loss, and D over the range of lenient thresholds: at a single one it is too noisy to compare."""
    right = [answer.label.language for answer in answers]
    labels = [answers[row].label for row in np.argsort(probabilities, kind="stable")]
    accepted, rejected = (
        np.cumsum([[outcome(label, accept) == name for label in labels] for name in COUNTS], axis=1)
        for accept in (True, False)
    )
    curve = measures(*(accepted[:, -1:] - accepted + rejected))
    d = LENIENT_IREJS.mean() / np.interp(LENIENT_IREJS, curve["IRej"], curve["CRej"]).mean()
    loss = log_loss(right, np.clip(probabilities, 1e-4, 1 - 1e-4))
    return f"{roc_auc_score(right, probabilities):.3f} / {loss:.3f} / {d:.1f}"


def as_said(answer: Answer) -> Answer:
    return replace(answer, nbest=(Hypothesis(answer.transcription or "", cost=0),))


def main() -> None:
    task = SpokenCall(Path(sys.argv[1]))
    course = Course.load(task.grammar)
    answers = [with_exercise(answer, course) for answer in training_answers(task)]
    named = [answer for answer in answers if answer.speaker]
    fold_of = dict(zip((answer.speaker for answer in named), speaker_folds(named, FOLDS), strict=True))
    # The 2017 set names no speakers, so it is one more fold.
    folds = np.array([fold_of.get(answer.speaker, FOLDS) for answer in answers])
    untaught = Scorer.untaught(course)
    tests = {
        "2018, baseline": [replace(answer, others=()) for answer in named],
        "2018, Liulishuo": [
            replace(answer, nbest=answer.others[0], others=())
            for answer in named
            if answer.others[0] is not answer.nbest
        ],
        "2017, baseline": [replace(answer, others=()) for answer in answers if not answer.speaker],
    }

    def print_row(name: str, scorers: Sequence[Scorer], flawless: bool = False) -> None:
        cells = []
        for heard in tests.values():
            test = map(as_said, heard) if flawless else heard
            spoken = [answer for answer in test if answer.nbest[0].text]
            cells.append(cell(spoken, [scorers[fold_of.get(a.speaker, FOLDS)].score(a).probability for a in spoken]))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    def scorers(training: Training, usable: NDArray[np.bool_] | bool = True, advised: bool = False) -> list[Scorer]:
        parts = [(folds != fold) & usable for fold in range(FOLDS + 1)]
        return [
            replace(training.taught(part), second_opinion=training.second_opinion(part) if advised else None)
            for part in parts
        ]

    print(f"| Judge | {' | '.join(tests)} |\n|---|{'---:|' * len(tests)}")
    training = Training(untaught, answers)
    whole = scorers(training, advised=True)
    print_row("all parts", whole)
    print_row("without the second opinion", [replace(scorer, second_opinion=None) for scorer in whole])
    lacking = {group: scorers(Training(untaught, answers, without=[group])) for group in GROUPS}
    for group in GROUPS:
        print_row(f"nor {group}", lacking[group])
    print_row("nor transcripts", scorers(Training(untaught, [replace(one, transcription=None) for one in answers])))
    print_row("nor other recognisers", scorers(Training(untaught, [replace(one, others=()) for one in answers])))
    for count, advised in ((2500, True), (2500, False), (100, False)):
        chosen = np.isin(np.arange(len(answers)), random.Random(0).sample(range(len(answers)), count))
        print_row(f"{count} labels{', second opinion' * advised}", scorers(training, chosen, advised))
    print_row("no labels", [untaught] * (FOLDS + 1))
    print_row("all parts, judging the true transcript", whole, flawless=True)
    print_row("the same without faults", lacking["faults"], flawless=True)


if __name__ == "__main__":
    main()
