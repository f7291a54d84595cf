"""CPU time of the default judge, feedback included, and how it grows with an answer's length and a course's size.

python benchmarks/judge_speed.py
"""

import resource
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

from callasr.course import Course, make_exercise
from callasr.formats.answers import read_answers
from callasr.judge.base import Judge
from callasr.records import Answer, Exercise, Hypothesis

SCHOOL = Path(__file__).with_name("school")
WORDS = "on monday we walked to the lake and later my brother cooked some fish for all of us"


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def typed(text: str, exercise: Exercise) -> Answer:
    return Answer("a", exercise.prompt, (Hypothesis(text),), exercise=exercise, typed=True)


def print_row(name: str, course: Course, answers: Sequence[Answer]) -> None:
    """With a new judge, so that preparing the exercises counts."""
    print(f"| {name} | {1000 * seconds(lambda: Judge.train(course).judge(answers)) / len(answers):.2f} |", flush=True)


def main() -> None:
    course = Course.load(SCHOOL / "course.yaml")
    print("| Answer | CPU ms |\n|---|---:|")
    print_row("The first unlisted one, which loads the models", course, [typed("she reads", next(iter(course)))])
    fixed = [(text, one) for one in course for text in one.responses if "{" not in text]
    print_row("Listed", course, [typed(*pair) for pair in fixed])
    answers = [one for one in read_answers(SCHOOL / "report.tsv") if one.nbest[0].text not in dict(fixed)]
    for name, right in (("Unlisted and right", True), ("Wrong, with its feedback", False)):
        print_row(name, course, [answer for answer in answers if answer.label.language == right])
    story = make_exercise("Tell a story", ["{something} " + "and that is the end " * 40, "{something}"])
    for length in (20, 40, 80, 160):
        print_row(f"Of {length} words", course, [typed(" ".join(islice(cycle(WORDS.split()), length)), story)])
    digit = "(zero | one | two | three | four | five | six | seven | eight | nine)"
    big = make_exercise("Say a code", [f"my code is {' '.join([digit] * 5)}"])
    print_row(
        "The first to a pattern of 100,000 sentences", Course([big]), [typed("the code is one two two six six", big)]
    )
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
