"""What each part of the default judge earns, on the 2018 training sets in five folds by speaker.

python benchmarks/judge_ablation.py DIR    # the folder of the shared task's files
"""

import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.metrics import log_loss, roc_auc_score

from callasr.corpora.spokencall import SpokenCall
from callasr.formats.course import Course
from callasr.judge.default.course_model import CourseModel
from callasr.judge.default.label_model import PARTS, LabelModel, Training
from callasr.judge.default.scorer import Scorer
from callasr.judge.folds import speaker_folds
from callasr.records import Answer
from callasr.report.default_judge import training_answers

FOLDS = 5


def print_row(name: str, answers: Sequence[Answer], scorers: Sequence[Scorer]) -> None:
    """Each answer has its own scorer, which has not seen its speaker."""
    cells = []
    for recogniser in range(1 + len(answers[0].others)):
        right, probabilities = [], []
        for answer, scorer in zip(answers, scorers, strict=True):
            nbest = (answer.nbest, *answer.others)[recogniser]
            if not recogniser or nbest is not answer.nbest:
                right.append(answer.label.language)
                probabilities.append(scorer.score(replace(answer, nbest=nbest, others=())).probability)
        cells += [roc_auc_score(right, probabilities), log_loss(right, np.clip(probabilities, 1e-4, 1 - 1e-4))]
    print(f"| {name} | {' | '.join(f'{cell:.4f}' for cell in cells)} |", flush=True)


def main() -> None:
    task = SpokenCall(Path(sys.argv[1]))
    course, answers = Course.load(task.grammar), training_answers(task)
    named = [answer for answer in answers if answer.speaker]
    fold_of = dict(zip((answer.speaker for answer in named), speaker_folds(named, FOLDS), strict=True))
    folds = np.array([fold_of.get(answer.speaker, -1) for answer in answers])
    model = CourseModel.fit(course)
    untaught = Scorer(model, LabelModel(), cache(lambda prompt: model.reference(course.find(prompt))))

    def cross_validate(name: str, without: Sequence[str] = (), usable: np.ndarray | bool = True) -> None:
        training = Training(answers, model, untaught.reference, without)
        scorers = [replace(untaught, labels=training.fit((folds != fold) & usable, False)) for fold in range(FOLDS)]
        print_row(name, named, [scorers[fold_of[answer.speaker]] for answer in named])

    columns = [f"{recogniser} {measure}" for recogniser in task.recognisers for measure in ("AUC", "log loss")]
    print(f"| Judge | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    cross_validate("all parts")
    for part in PARTS:
        cross_validate(f"without {part}", [part])
    cross_validate("without the 2017 set", usable=folds >= 0)
    for count in (1000, 100):
        chosen = random.Random(0).sample(range(len(answers)), count * FOLDS // (FOLDS - 1))
        cross_validate(f"about {count} labels", usable=np.isin(np.arange(len(answers)), chosen))
    print_row("no labels", named, [untaught] * len(named))


if __name__ == "__main__":
    main()
