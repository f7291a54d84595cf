"""CPU time of training, opening and using the default judge, beside the Liulishuo paper's ensemble.

python benchmarks/judge_speed.py exp/spokencall
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from callasr.course import Course
from callasr.formats.answers import read_answers
from callasr.judge.base import Judge

COLD = """
import sys, time
from callasr.course import Course
course = Course.load(sys.argv[1])
started = time.process_time()
from callasr.judge.base import Judge
from callasr.records import Answer, Hypothesis
Judge.load(sys.argv[2], course).judge([Answer("1", next(iter(course)).prompt, (Hypothesis("i want ticket"),))])
print(time.process_time() - started)
"""


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> None:
    exp = Path(sys.argv[1])
    grammar = exp / "data/grammar.xml"
    course = Course.load(grammar)
    training = [
        a for name in ("2017_train", "2018_A", "2018_B", "2018_C") for a in read_answers(exp / f"data/{name}.tsv")
    ]
    # These are mostly distinct and spread over most prompts, so little is found in a cache.
    answers = read_answers(exp / "data/2018_test.tsv")

    print("| Judge | Open and judge one answer, s | Answers a second |\n|---|---:|---:|")
    for name in ("judge", "judge_ensemble"):
        cold = subprocess.run([sys.executable, "-c", COLD, grammar, exp / name], check=True, capture_output=True)
        judge = Judge.load(exp / name, course)
        judge.judge(training[:50])
        rate = len(answers) / seconds(lambda judge=judge: judge.judge(answers))
        print(f"| {judge.method} | {float(cold.stdout):.2f} | {rate:.0f} |", flush=True)

    with tempfile.TemporaryDirectory() as cache:
        os.environ["CALLASR_CACHE"] = cache
        print(f"\nTraining without labels: {seconds(lambda: Judge.train(course)):.1f} s")
        print(f"Training on {len(training)} labels: {seconds(lambda: Judge.train(course, training)):.1f} s more")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
