"""Rebuild the weights that ship with the default judge. Run it after changing a fault or either language model.

python local/judge/fit_weights.py

It learns from answers.yaml and from the tuning half of the school course, both invented and model-labelled.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import yaml

from callasr.course import Course, make_exercise
from callasr.formats.answers import read_answers
from callasr.judge.base import with_exercise
from callasr.judge.default.comparing.comparison import Comparison
from callasr.judge.default.odds import weights
from callasr.judge.default.odds.logistic import fit_logistic
from callasr.judge.default.scorer import Scorer
from callasr.records import Answer, Hypothesis, Label
from callasr.text.normalise import normalise

SCHOOL = Path(__file__).parents[2] / "benchmarks/school"
LABELS = {"right": Label(True, True), "language": Label(False, True), "meaning": Label(False, False)}
PENALTY = 1.0
# The faults that each part weighs, and the way in which each may count: for the answer, against it, or either.
MEANING = {
    **dict.fromkeys(["any", "open", "reworded"], 0),
    **dict.fromkeys(["entails", "entailed", "same words", "only added words"], 1),
    **dict.fromkeys(["slot misfit", "only lost words", "key word lost", "negation differs"], -1),
    **dict.fromkeys(["lookalike", "other place", "other preposition", "contradicts", "other action", "says less"], -1),
}
LANGUAGE = {
    **dict.fromkeys(["any", "open"], 0),
    "grammar": 1,
    **dict.fromkeys(["typical mistake", "other form", "other preposition", "other light verb", "stray word"], -1),
    **dict.fromkeys(["stray article", "dropped article", "dropped auxiliary", "dropped preposition", "same words"], -1),
}


def labelled_answers() -> Iterator[Answer]:
    for entry in yaml.safe_load(Path(__file__).with_name("answers.yaml").read_bytes()):
        exercise = make_exercise(entry["prompt"], entry["responses"])
        for name, label in LABELS.items():
            for text in entry[name].split(" / "):
                nbest = (Hypothesis(normalise(text), raw=text),)
                yield Answer(text, exercise.prompt, nbest, label=label, exercise=exercise, typed=True)
    course = Course.load(SCHOOL / "course.yaml")
    yield from (with_exercise(answer, course) for answer in read_answers(SCHOOL / "tuning.tsv"))


def fit_part(signs: Mapping[str, int], comparisons: Sequence[Comparison], right: Sequence[bool]) -> dict[str, float]:
    rows = np.array([[row.get(name, 0) for name in signs] for row in (weights.features(c.faults) for c in comparisons)])
    fitted = fit_logistic(rows, right, PENALTY, signs=list(signs.values())).round(2)
    return {name: weight for name, weight in zip(signs, fitted.tolist(), strict=True) if weight}


def fit(answers: Sequence[Answer]) -> weights.Weights:
    scorer = Scorer.untaught(Course([]))
    compared = [(scorer.read(answer, answer.nbest[0]).comparison, answer.label) for answer in answers]
    # The weights decide only what no rule has settled.
    unsettled = [(c, label) for c, label in compared if "entails" in c.faults and "unknown word" not in c.faults]
    unsettled = [(c, label) for c, label in unsettled if not c.misspelt]
    meant = [(c, label) for c, label in unsettled if label.meaning]
    return weights.Weights(
        fit_part(MEANING, [c for c, _ in unsettled], [label.meaning for _, label in unsettled]),
        fit_part(LANGUAGE, [c for c, _ in meant], [label.language for _, label in meant]),
    )


if __name__ == "__main__":
    weights.FILE.write_text(json.dumps(fit(list(labelled_answers()))._asdict(), indent=1) + "\n")
