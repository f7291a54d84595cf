"""Why do the papers' judges score otherwise here? Variants of each, on the shared task's training sets alone.

    python benchmarks/papers_folds.py DIR

Each third of the 2018 training speakers is judged in turn, by judges that learned from the other two.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall
from callasr.course import Course
from callasr.judge.base import Judge
from callasr.judge.folds import speaker_folds
from callasr.metrics.task import score_verdicts
from callasr.records import Answer, Hypothesis, Verdict

FOLDS = 3
TEST_SET_SIZE = 1000
Inputs = Callable[[Answer], Answer]


def alone(answer: Answer) -> Answer:
    return replace(answer, others=())


def as_given(answer: Answer) -> Answer:
    return answer


def transcript(answer: Answer) -> Answer:
    return replace(answer, nbest=(Hypothesis(answer.transcription or ""),), others=())


def with_transcript(answer: Answer) -> Answer:
    return replace(answer, others=(*answer.others, transcript(answer).nbest))


class Folds:
    def __init__(self, task: SpokenCall) -> None:
        self.course = Course.load(task.grammar)
        self.sets = {name: task.answers(name, others=["liulishuo"]) for name in TRAINING_SETS}
        self._judged = [answer for name in TRAINING_SETS[1:] for answer in self.sets[name]]
        self._fold_of = dict(zip((a.id for a in self._judged), speaker_folds(self._judged, FOLDS), strict=True))

    def report(
        self, title: str, method: str, sets: Sequence[str], learned: Inputs, judged: Inputs, **settings: int
    ) -> None:
        training = [learned(answer) for name in sets for answer in self.sets[name]]
        held_out: list[Verdict] = []
        for fold in range(FOLDS):
            rest = [answer for answer in training if self._fold_of.get(answer.id) != fold]
            judge = Judge.train(self.course, rest, method, settings)
            held_out += judge.decide((judged(a) for a in self._judged if self._fold_of[a.id] == fold), "lenient")
        scores, draws = (
            score_verdicts(held_out),
            np.random.default_rng(0).integers(len(held_out), size=(400, TEST_SET_SIZE)),
        )
        samples = [score_verdicts([held_out[row] for row in rows])["D"] for rows in draws]
        low, high = np.percentile(samples, [2.5, 97.5], method="nearest")
        figures = f"{scores['IRej']:.3f} | {scores['CRej']:.3f} | {scores['D']:.1f} | {low:.1f} to {high:.1f}"
        print(f"| {title} | {figures} | {scores['AUC']:.3f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of the task's files")
    folds = Folds(SpokenCall(parser.parse_args().data))
    for name, answers in folds.sets.items():
        right = [answer for answer in answers if answer.label and answer.label.language]
        listed = sum(answer.transcription in folds.course.find(answer.prompt).responses for answer in right)
        print(f"{name}: the grammar lists {listed / len(right):.1%} of the right answers' transcripts")
    print(f"\n| Judge | IRej | CRej | D | D of {TEST_SET_SIZE:,} answers, 95% | AUC |\n|---|{'---:|' * 5}")
    paper, of_2018 = TRAINING_SETS[:2], TRAINING_SETS[1:]
    folds.report("`ensemble`, 2017 and A, as in the paper", "ensemble", paper, alone, alone)
    folds.report("… with Liulishuo's output too, as stored", "ensemble", paper, as_given, alone)
    folds.report("… A alone", "ensemble", ["2018_A"], alone, alone)
    folds.report("`rules`, system 1", "rules", of_2018, alone, alone, system=1)
    folds.report("… system 2, one recogniser", "rules", of_2018, alone, alone, system=2)
    folds.report("… system 2, two recognisers", "rules", of_2018, as_given, as_given, system=2)
    folds.report(
        "… system 2, with the transcript as a third", "rules", of_2018, with_transcript, with_transcript, system=2
    )
    folds.report("… system 3, two recognisers", "rules", of_2018, as_given, as_given)
    folds.report("… system 3, with the transcript as a third", "rules", of_2018, with_transcript, with_transcript)


if __name__ == "__main__":
    main()
