"""Why an answer was rejected, in words for the learner."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from callasr.judge.word_edits import Edit, Match, align, is_same_word, nearest
from callasr.records import Difference, Exercise, Feedback, PronunciationScores
from callasr.text.capitals import as_written, in_print, is_question, with_capital
from callasr.text.inflection import forms
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FACT_CLASSES, FILLERS, FUNCTION_CLASSES, carries_meaning, word_class

_MOST_NAMED = 3  # more differences than this help nobody: the message then gives the right answer alone
_BEFORE_VERB = ("pronoun", "auxiliary", "negation")
_CLASS_NAMES = {"auxiliary": "verb", "request verb": "verb", "ordinal": "number", "content": "word", "courtesy": "word"}
_GIVING_UP = re.compile(
    r"(?:sorry )?(?:i (?:don't|do not|dont) (?:know|understand)|(?:i have )?no idea|dunno)(?: sorry)?"
)


@dataclass(frozen=True, slots=True)
class Finding:
    """What a judge knows about a reject, beyond the words that differ."""

    kind: str  # "meaning" or "language"
    reason: str | None = None  # takes the place of the differences
    phrase: str | None = None  # names all differences as one: "wrong tense"
    misspelt: Sequence[tuple[str, str]] = ()  # each word as typed, and as it should be
    names: Mapping[str, str] = field(default_factory=dict)  # the learner's own, with their capitals


def explain(heard: str, exercise: Exercise) -> Feedback:
    """For a judge that knows only that the answer is wrong: compare it with the nearest response."""
    if FILLERS.issuperset(heard.split()):
        expected = _written(exercise.responses[0], exercise, {})
        return Feedback("no speech", "No speech was heard. Please say it again.", heard, expected)
    match = nearest(heard, exercise.responses)
    is_other = any(_loses_meaning(edit, heard.split(), match.expected.split()) for edit in match.edits)
    return correction(heard, match.expected, exercise, Finding("meaning" if is_other else "language"), heard)


def correction(heard: str, expected: str, exercise: Exercise, finding: Finding, mistake: str | None) -> Feedback:
    """Both texts are normalised. `mistake` may be a listed one."""
    written, reason = _written(expected, exercise, finding.names), finding.reason
    differences: tuple[Difference, ...] = ()
    if _GIVING_UP.fullmatch(heard):
        reason = "that's all right, here is one way to say it"
    elif not reason:
        differences, reason = _differences_and_reason(heard, align(heard, expected), written, finding)
    hint = dict(exercise.mistake_hints).get(mistake or "") or exercise.hint
    hinted = f" Hint: {hint}{'' if hint.endswith(('.', '!', '?')) else '.'}" if hint else ""
    message = f'{finding.kind.capitalize()}: {reason}.{hinted} Try: "{in_print(written)}"'
    return Feedback(finding.kind, message, heard, written, differences)


def unclear(heard: str) -> Feedback:
    """It corrects nothing, as the learner may well have been right."""
    return Feedback("unclear", "That was not quite clear. Please say it again.", heard, "")


def mispronounced(heard: str, scores: PronunciationScores) -> Feedback:
    weak = ", ".join(f"*{word}*" for word in dict.fromkeys(word.text for word in scores.words if word.marked))
    advice = f"Practise {weak}, then say it again." if weak else "Say it again, as clearly as you can."
    return Feedback("pronunciation", f"Pronunciation: your words are right. {advice}", heard, heard)


def is_far(heard: str, match: Match) -> bool:
    """Whether the two sentences have too little in common for their differences to teach anything."""
    meant = [word for word in match.expected.split() if carries_meaning(word) and word_class(word) != "negation"]
    shares = not meant or any(is_same_word(word, other) for word in heard.split() for other in meant)
    return len(match.edits) > 2 * _MOST_NAMED or (len(match.edits) > 2 and not shares)


def _written(sentence: str, exercise: Exercise, names: Mapping[str, str]) -> str:
    response = nearest(sentence, exercise.responses).expected
    model = exercise.written[exercise.responses.index(response)] if exercise.written else response
    asks = model.endswith("?") if sentence == response and model.endswith(tuple(".?!")) else is_question(sentence)
    return as_written(sentence, model, names, asks)


def _differences_and_reason(
    heard: str, match: Match, written: str, finding: Finding
) -> tuple[tuple[Difference, ...], str]:
    edits = [edit for edit in match.edits if not _is_courtesy(edit)] or match.edits
    if not edits:
        return (), "this was not clear enough"
    differences = tuple(_differences(edits, match.expected.split(), finding))
    lost = sum(_loses_meaning(edit, heard.split(), match.expected.split()) for edit in edits)
    is_other = finding.kind == "meaning" and not finding.phrase and lost > 1 and any(edit.heard for edit in edits)
    if is_other or len(differences) > _MOST_NAMED or is_far(heard, match._replace(edits=tuple(edits))):
        return (), "this does not say what the prompt asks for" if finding.kind == "meaning" else "several words differ"
    said = [with_capital(word, finding.names) for word in heard.split()]
    shown = [token.rstrip(",.?!;:") for token in written.split()]
    if not re.match(r"i\b", match.expected) and word_class(shown[0].lower()) != "content":
        shown[0] = shown[0].lower()
    return differences, "; ".join(dict.fromkeys(_describe(difference, said, shown) for difference in differences))


def _differences(edits: Sequence[Edit], expected: Sequence[str], finding: Finding) -> Iterator[Difference]:
    if finding.kind == "meaning" and finding.phrase and not finding.misspelt:
        yield _spanning(edits, finding.phrase)
        return
    if len(edits) > 1 and sorted(e.heard for e in edits if e.heard) == sorted(e.expected for e in edits if e.expected):
        yield _spanning(edits, "word order")
        return
    for run in _runs(edits):
        forms_changed = [
            edit for edit in run if edit.heard and edit.expected and is_same_word(edit.heard, edit.expected)
        ]
        if len(run) == 1 or len(forms_changed) == len(run) or any(edit[:2] in finding.misspelt for edit in run):
            for edit in run:
                yield _spanning(
                    [edit], "spelling mistake" if edit[:2] in finding.misspelt else _error_type(edit, expected)
                )
        elif forms_changed and not any(
            carries_meaning(edit.expected) for edit in run if edit.expected and edit not in forms_changed
        ):
            yield _spanning(run, _inflection_type(forms_changed[0], expected))  # "more big" for "bigger"
        elif any(edit.heard for edit in run):
            yield _spanning(run, "wrong words" if any(edit.expected for edit in run) else "extra words")
        else:
            yield _spanning(run, "missing words")


def _runs(edits: Sequence[Edit]) -> list[list[Edit]]:
    """Edits with no unchanged word between them."""
    runs: list[list[Edit]] = []
    for edit in edits:
        if runs and edit.heard_at == runs[-1][-1].heard_at + bool(runs[-1][-1].heard):
            runs[-1].append(edit)
        else:
            runs.append([edit])
    return runs


def _spanning(edits: Sequence[Edit], error_type: str) -> Difference:
    first, last = edits[0], edits[-1]
    heard_span = first.heard_at, last.heard_at + bool(last.heard)
    return Difference(heard_span, (first.expected_at, last.expected_at + bool(last.expected)), error_type)


def _error_type(edit: Edit, expected: Sequence[str]) -> str:
    if edit.heard == UNKNOWN:
        return "unclear word"
    if not edit.heard:
        return f"missing {_class_name(edit.expected)}"
    if not edit.expected:
        return f"extra {_class_name(edit.heard)}"
    if is_same_word(edit.heard, edit.expected):
        return _inflection_type(edit, expected)
    if (
        edit.heard.endswith("n't") != edit.expected.endswith("n't")
        and word_class(min(edit[:2], key=len)) == "auxiliary"
    ):
        return "extra negation" if edit.heard.endswith("n't") else "missing negation"
    same_class = _class_name(edit.heard) == _class_name(edit.expected)
    return f"wrong {_class_name(edit.expected) if same_class else 'word'}"


def _class_name(word: str) -> str:
    return _CLASS_NAMES.get(word_class(word), word_class(word))


def _inflection_type(edit: Edit, expected: Sequence[str]) -> str:
    before = expected[edit.expected_at - 1] if edit.expected_at else ""
    noun, verb, adjective = (forms(edit.expected, part) for part in ("noun", "verb", "adj"))
    if adjective and (edit.heard in adjective or edit.heard.endswith(("er", "est"))):
        return "wrong adjective form"
    is_verb = word_class(before) in _BEFORE_VERB or before == "to" or word_class(edit.expected) != "content"
    if (verb or edit.expected.endswith("n't")) and (
        is_verb or not noun or edit.heard in set(verb) - set(noun) or edit.heard.endswith(("ed", "ing"))
    ):
        return "wrong verb form"
    if noun and noun[0] == noun[1]:
        return "this word has no plural"
    if noun and edit.heard not in noun:
        return "wrong plural" if edit.expected == noun[1] else "singular needed"
    if verb and word_class(before) == "content":
        return "wrong ending"  # "my sister drinks": word lists cannot tell a verb from a noun here
    return "plural needed" if edit.expected == (noun[1] if noun else edit.heard + "s") else "singular needed"


def _is_courtesy(edit: Edit) -> bool:
    return (edit.heard, edit.expected) == ("", "please") or (not edit.expected and word_class(edit.heard) == "courtesy")


def _loses_meaning(edit: Edit, heard: Sequence[str], expected: Sequence[str]) -> bool:
    classes = word_class(edit.heard), word_class(edit.expected)
    if classes == ("negation", "negation") or {edit.heard, edit.expected} in ({"a", "one"}, {"an", "one"}):
        return False
    if classes[1] in FACT_CLASSES and heard.count(edit.expected) < expected.count(edit.expected):
        return True
    lost = edit.expected and carries_meaning(edit.expected) and not any(is_same_word(w, edit.expected) for w in heard)
    return bool(lost) or (classes[0] in FACT_CLASSES and edit.heard not in expected)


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
