"""The default judge without labels, on a school course and on learners' picture descriptions.

python benchmarks/judge_courses.py DATA           # typed answers; DATA holds sails/
python benchmarks/judge_courses.py DATA --speech DIR    # also synthetic speech, which is kept in DIR
"""

import argparse
import csv
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from callasr.course import Course
from callasr.formats.answers import read_answers
from callasr.judge.base import Judge, with_exercise
from callasr.records import Answer, Utterance, Verdict

SCHOOL = Path(__file__).with_name("school")
VOICE = "en_GB-cori-high"  # no model here has been trained on it
INAUDIBLE = ("spelling", "homophone")
NBEST = 10
TURNS = 25  # answers by each synthetic speaker


def print_row(name: str, verdicts: Sequence[Verdict]) -> None:
    right = np.array([verdict.answer.label.language for verdict in verdicts])
    accepted = 100 * np.array([verdict.accept for verdict in verdicts])
    auc = roc_auc_score(right, [verdict.probability for verdict in verdicts])
    counts = f"{right.sum()} / {(~right).sum()}"
    print(
        f"| {name} | {counts} | {accepted[right].mean():.1f} | {accepted[~right].mean():.1f} | {auc:.3f} |", flush=True
    )


def spoken(sheet: Path, course: Course, folder: Path) -> list[Answer]:
    """The sheet's answers, as the default recogniser hears synthetic speakers say them."""
    import soundfile

    from callasr.asr.decode.batch import recognize_all
    from callasr.audio import SAMPLE_RATE
    from callasr.corpora.voices import Speaker
    from callasr.jobs import Jobs

    with sheet.open(encoding="utf-8") as file:
        audible = {row["Id"] for row in csv.DictReader(file, delimiter="\t") if row["Category"] not in INAUDIBLE}
    answers = [with_exercise(answer, course) for answer in read_answers(sheet) if answer.id in audible]
    utterances = [Utterance(one.id, folder / f"{one.id}.flac", exercise=one.exercise) for one in answers]
    folder.mkdir(parents=True, exist_ok=True)
    for start in range(0, len(answers), TURNS):
        turns = list(zip(answers, utterances, strict=True))[start : start + TURNS]
        if not all(utterance.audio.is_file() for _, utterance in turns):
            speaker = Speaker(VOICE, seed=start)
            for answer, utterance in turns:
                soundfile.write(utterance.audio, speaker.say(answer.nbest[0].text), SAMPLE_RATE)
    heard = {one.utterance.id: one.nbest for one in recognize_all(utterances, None, course, NBEST, Jobs(1))}
    return [replace(one, nbest=heard[one.id], typed=False, transcription=one.nbest[0].text) for one in answers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--speech", type=Path)
    args = parser.parse_args()
    print("| Answers | Right / wrong | Right accepted % | Wrong accepted % | AUC |\n|---|---:|---:|---:|---:|")
    school, sails = Course.load(SCHOOL / "course.yaml"), Course.load(args.data / "sails/course.yaml")
    print_row("School, typed", Judge.train(school).decide(read_answers(SCHOOL / "report.tsv")))
    if args.speech:
        print_row(
            "School, synthetic speech", Judge.train(school).decide(spoken(SCHOOL / "report.tsv", school, args.speech))
        )
    print_row("SAILS, typed", Judge.train(sails).decide(read_answers(args.data / "sails/answers.tsv")))


if __name__ == "__main__":
    main()
