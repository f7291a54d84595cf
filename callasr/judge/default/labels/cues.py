"""The cues in an answer to which labelled answers give weights.

A cue is a string, its kind first. To add a group of cues, write a function and give each of its kinds a penalty:
the higher that is, the more answers it takes to move a weight.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

from callasr.judge.default.comparing.comparison import Reading
from callasr.text.word_classes import word_class

PENALTIES = {
    "any": 3,
    "course-odds": 30,
    "closeness": 2,
    "spoken-fault": 2,
    "meaning-above": 8,
    "language-above": 8,
    "breach": 5,
    "edits": 2,
    "edit": 12,
    "edit-classes": 5,
    "edit-after": 9,
    "edit-between": 12,
    "added": 60,
    "lost": 6,
    "misheard": 13,
    "length": 30,
    "opening": 10,
    "word": 60,
    "pair": 40,
    "expected-word": 45,
    "sentence": 13,
    "answer": 4.5,
    "canonical-answer": 33,
    "spoken-answer": 10,
    "expected-answer": 30,
    "least-confidence": 8,
    "mean-confidence": 8,
}
REMEMBERING = ("answer", "canonical-answer", "spoken-answer")  # these kinds name one answer to one prompt


def _closeness(reading: Reading) -> str:
    faults = reading.comparison.faults
    return "far" if "key word lost" in faults or "fact" in faults else "near" if "edited" in faults else "same"


def _faults(reading: Reading) -> Iterator[str]:
    yield f"closeness {_closeness(reading)} {reading.exact}"
    if reading.exact:  # what a fault in heard text means changes from one recogniser to the next
        yield from (f"spoken-fault {name}" for name, size in reading.comparison.faults.items() if size > 0)


def _models(reading: Reading) -> Iterator[str]:
    """How far the models and the strict rules can be trusted on this recogniser's text."""
    comparison = reading.comparison
    if comparison.breach:
        yield f"breach {reading.exact} {comparison.breach}"
    elif comparison.match.edits:
        for name, odds in (("meaning", comparison.meaning), ("language", comparison.language)):
            yield from (f"{name}-above {reading.exact} {step}" for step in (-4, -2, 0, 2, 4) if odds > step)


def _edits(reading: Reading) -> Iterator[str]:
    """Which edits learners make, and which ones recognisers do."""
    match = reading.comparison.match
    padded = ["^", *match.expected.split(), "$"]
    if match.edits:
        yield "edits " + " ".join(f"{edit.heard}>{edit.expected}" for edit in match.edits)
    for heard, expected, _, at in match.edits:
        before, after = padded[at], padded[at + 1 + bool(expected)]
        classes = f"{heard and word_class(heard)}>{expected and word_class(expected)}"
        yield f"edit {heard}>{expected}"
        yield f"edit-classes {classes}"
        yield f"edit-after {before} {heard}>{expected}"
        yield f"edit-between {word_class(before)} {classes} {word_class(after)}"
        yield f"added {heard}"
        yield f"lost {expected}"
        if not reading.exact:
            yield f"misheard {expected}"


def _wording(reading: Reading) -> Iterator[str]:
    """Phrasing, shared between all prompts."""
    words, closeness = reading.hypothesis.text.split(), _closeness(reading)
    yield f"length {closeness} {min(len(words), 12)}"
    yield f"opening {closeness == 'same'} {' '.join(words[:2])}"
    yield f"sentence {closeness == 'same'} {reading.hypothesis.text}"
    yield from (f"word {closeness} {word}" for word in words)
    yield from (f"pair {first} {second}" for first, second in pairwise(["^", *words, "$"]))
    yield from (f"expected-word {closeness} {word}" for word in reading.comparison.match.expected.split())


def _memory(reading: Reading) -> Iterator[str]:
    """Earlier answers to the same prompt."""
    comparison = reading.comparison
    yield f"answer {reading.prompt}\t{reading.hypothesis.text}"
    yield f"canonical-answer {reading.prompt}\t{comparison.text}"
    yield f"expected-answer {bool(comparison.match.edits)} {reading.prompt}\t{comparison.match.expected}"
    if reading.exact:
        yield f"spoken-answer {reading.prompt}\t{comparison.text}"


def _confidences(reading: Reading) -> Iterator[str]:
    if confidences := reading.confidences:
        edited = bool(reading.comparison.match.edits)
        least, mean = min(confidences), sum(confidences) / len(confidences)
        yield from (
            f"least-confidence {edited} {step}" for step in (0.3, 0.5, 0.7, 0.85, 0.95, 0.995, 2) if least < step
        )
        yield from (f"mean-confidence {edited} {step}" for step in (0.5, 0.7, 0.8, 0.9, 0.95) if mean < step)


GROUPS: dict[str, Callable[[Reading], Iterator[str]]] = {
    "faults": _faults,
    "models": _models,
    "edits": _edits,
    "wording": _wording,
    "memory": _memory,
    "confidences": _confidences,
}


def cues(reading: Reading, course_odds: float, without: Collection[str] = ()) -> dict[str, float]:
    """Each cue with its value. All are 1 but the log odds without labels, which labels may trust more or less."""
    found = (cue for name, group in GROUPS.items() if name not in without for cue in group(reading))
    return {"any": 1.0, f"course-odds {reading.exact}": course_odds} | dict.fromkeys(found, 1.0)


def kind(cue: str) -> str:
    return cue.partition(" ")[0]
