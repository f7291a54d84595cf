"""Why an answer was rejected, in words for the learner."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from callasr.judge.word_edits import Edit, nearest
from callasr.records import Difference, Feedback, PronunciationScores
from callasr.text.inflection import forms, related
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FACT_CLASSES, FILLERS, FUNCTION_CLASSES, carries_meaning, word_class

if TYPE_CHECKING:
    from callasr.course import Exercise

_MOST_NAMED = 3  # more differences than this help nobody: the message then gives the right answer alone
_BEFORE_VERB = ("pronoun", "auxiliary", "negation")
_CLASS_NAMES = {"auxiliary": "verb", "request verb": "verb", "ordinal": "number", "content": "word", "courtesy": "word"}


def _class_name(word: str) -> str:
    return _CLASS_NAMES.get(word_class(word), word_class(word))


def _inflection_type(edit: Edit, expected: Sequence[str]) -> str:
    before = expected[edit.expected_at - 1] if edit.expected_at else ""
    noun, verb = forms(edit.expected, "noun"), forms(edit.expected, "verb")
    follows_subject = word_class(before) in _BEFORE_VERB or before == "to"
    if edit.heard in verb and (follows_subject or edit.heard not in noun or word_class(edit.expected) != "content"):
        return "wrong verb form"
    if edit.heard in forms(edit.expected, "adj"):
        return "wrong adjective form"
    return "plural needed" if edit.expected == (noun[1] if noun else edit.heard + "s") else "singular needed"


def _error_type(edit: Edit, expected: Sequence[str]) -> str:
    if edit.heard == UNKNOWN:
        return "unclear word"
    if not edit.heard:
        return f"missing {_class_name(edit.expected)}"
    if not edit.expected:
        return f"extra {_class_name(edit.heard)}"
    if related(edit.heard, edit.expected):
        return _inflection_type(edit, expected)
    same_class = _class_name(edit.heard) == _class_name(edit.expected)
    return f"wrong {_class_name(edit.expected) if same_class else 'word'}"


def _is_courtesy(edit: Edit) -> bool:
    return (edit.heard, edit.expected) == ("", "please") or (not edit.expected and word_class(edit.heard) == "courtesy")


def _changes_meaning(edit: Edit, heard: Sequence[str], expected: Sequence[str]) -> bool:
    classes = word_class(edit.heard), word_class(edit.expected)
    if classes == ("negation", "negation") or {edit.heard, edit.expected} in ({"a", "one"}, {"an", "one"}):
        return False
    if classes[1] in FACT_CLASSES and heard.count(edit.expected) < expected.count(edit.expected):
        return True
    lost = edit.expected and carries_meaning(edit.expected) and not any(related(word, edit.expected) for word in heard)
    return bool(lost) or (classes[0] in FACT_CLASSES and edit.heard not in expected)


def _differences(edits: Sequence[Edit], expected: Sequence[str]) -> Iterator[Difference]:
    if len(edits) > 1 and sorted(e.heard for e in edits if e.heard) == sorted(e.expected for e in edits if e.expected):
        yield _spanning(edits, "word order")
        return
    # Words that are missing together, or extra together, share the place of their gap.
    for _, group in groupby(edits, lambda e: (e.heard_at if e.expected else None, e.expected_at if e.heard else None)):
        run = list(group)
        several = "extra words" if run[0].heard else "missing words"
        yield _spanning(run, several if len(run) > 1 else _error_type(run[0], expected))


def _spanning(edits: Sequence[Edit], error_type: str) -> Difference:
    first, last = edits[0], edits[-1]
    heard_span = first.heard_at, last.heard_at + bool(last.heard)
    return Difference(heard_span, (first.expected_at, last.expected_at + bool(last.expected)), error_type)


def _describe(difference: Difference, heard: Sequence[str], expected: Sequence[str]) -> str:
    start, end = difference.expected_span
    said = " ".join(heard[slice(*difference.heard_span)])
    if start == end:
        return difference.error_type if said == UNKNOWN else f"{difference.error_type}: *{said}*"
    right = f"*{' '.join(expected[start:end])}*"
    if said and said != UNKNOWN:
        return f'{difference.error_type}: {right}, not "{said}"'
    phrase = [right]
    for word in expected[end : end + 2]:
        if word_class(word) == "courtesy" or (len(phrase) > 1 and word_class(word) in FUNCTION_CLASSES):
            break
        phrase.append(word)
    return f"{difference.error_type}: {' '.join(phrase)}"


def unclear(heard: str) -> Feedback:
    """It corrects nothing, as the learner may well have been right."""
    return Feedback("unclear", "That was not quite clear. Please say it again.", heard, "")


def mispronounced(heard: str, scores: PronunciationScores) -> Feedback:
    weak = ", ".join(f"*{word}*" for word in dict.fromkeys(word.text for word in scores.words if word.marked))
    advice = f"Practise {weak}, then say it again." if weak else "Say it again, as clearly as you can."
    return Feedback("pronunciation", f"Pronunciation: your words are right. {advice}", heard, heard)


def explain(heard: str, exercise: "Exercise", kind: str | None = None) -> Feedback:
    """Compare a rejected, normalised answer with the nearest right one.

    A judge that knows whether the fault is one of "meaning" or "language" gives that as `kind`.
    """
    words = heard.split()
    if FILLERS.issuperset(words):
        expected = exercise.responses[0]
        return Feedback("no speech", f'No speech was heard. Try: "{expected}"', heard, expected)
    match = nearest(heard, exercise.responses)
    right = match.expected.split()
    edits = [edit for edit in match.edits if not _is_courtesy(edit)] or match.edits
    kind = kind or ("meaning" if any(_changes_meaning(edit, words, right) for edit in edits) else "language")
    differences = tuple(_differences(edits, right))
    if not differences:
        reason = "this was not clear enough"
    elif len(differences) > _MOST_NAMED or len(edits) > 2 * _MOST_NAMED:
        reason = "this does not say what the prompt asks for" if kind == "meaning" else "several words differ"
    else:
        reason = "; ".join(_describe(difference, words, right) for difference in differences)
    message = f'{kind.capitalize()}: {reason}. Try: "{match.expected}"'
    return Feedback(kind, message, heard, match.expected, differences)
