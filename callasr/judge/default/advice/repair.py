"""Finding a right answer that keeps as much of the learner's own as it can."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from callasr.judge import feedback
from callasr.judge.default.advice.wording import in_learners_words, names, with_examples
from callasr.judge.default.comparing.comparison import Comparison, Reading
from callasr.judge.default.scorer import Scorer
from callasr.judge.english.repair import repairs
from callasr.judge.word_edits import Edit, is_same_word, shortlist
from callasr.records import Feedback, Hypothesis
from callasr.text.slots import description, has_slot
from callasr.text.word_classes import FACT_CLASSES, carries_meaning, word_class

_SAFE = 2.0  # the log odds that an unlisted suggestion must have
_REASONS = {
    "too long": "this is much longer than the answer should be",
    "yes or no": "check whether the answer is yes or no",
    "not English": "say it in English",
    "copied from the task": "this only repeats the task",
    "not a whole sentence": "say a whole sentence",
    "question needed": "this should be a question",
    "statement needed": "this should not be a question",
    "words of the task missing": "use the words that the task names",
}
_OF_PHRASES = ("wrong tense", "wrong modal verb", "active or passive", "swapped roles", "wrong number")


def advise(scorer: Scorer, reading: Reading) -> Feedback:
    comparison, exercise = reading.comparison, reading.exercise
    if comparison.breach == "no words" or not reading.hypothesis.text:
        return feedback.explain(reading.hypothesis.text, exercise)
    reference = scorer.reference(exercise)

    def is_right(text: str) -> bool:
        suggestion = reference.read(Hypothesis(text, raw=reading.hypothesis.raw), exact=True, typed=True)
        return not has_slot(text) and scorer.log_odds(suggestion) >= _SAFE

    nearby = [comparison.response, *shortlist(comparison.response, exercise.responses)]
    suggestions = (text for group in (_repairs(reading), map(with_examples, nearby)) for text in group)
    expected = next(filter(is_right, suggestions), comparison.response)
    kind = "meaning" if comparison.changes_meaning and not comparison.mistake else "language"
    reason = _REASONS.get(comparison.breach or "") if kind == "meaning" else None
    if comparison.unfit_slot and not comparison.match.edits:
        reason = f'your own words do not fit, as the task asks for "{description(comparison.unfit_slot)}"'
    elif comparison.breach == "other wording" and len(comparison.match.edits) > 1:
        reason = "use just the words of the task"
    elif not reason and any(_is_our_example(expected, response, comparison.said) for response in nearby):
        reason = "put it as in this example"
    phrase = comparison.breach if comparison.breach in _OF_PHRASES else None
    finding = feedback.Finding(kind, reason, phrase, comparison.misspelt, names(expected, reading))
    return feedback.correction(comparison.said, expected, exercise, finding, comparison.mistake)


def _is_our_example(sentence: str, response: str, said: str) -> bool:
    """Its differences would correct the learner's own name or month to ours."""
    return sentence == with_examples(response) and not {*said.split(), *response.split()}.issuperset(sentence.split())


def _repairs(reading: Reading) -> Iterator[str]:
    """The smallest first. They are made only as they are needed, since checking one takes the models."""
    comparison, exact = reading.comparison, reading.exercise.exact
    if not comparison.text or comparison.unfit_slot:
        return
    seen = set()
    for text in _plain_repairs(comparison, exact):
        if text not in seen:
            seen.add(text)
            yield text if exact else in_learners_words(text, comparison.said, comparison.response)


def _plain_repairs(comparison: Comparison, exact: bool) -> Iterator[str]:
    text, match = comparison.text, comparison.match
    is_own = not match.edits and has_slot(comparison.response)
    if comparison.misspelt:
        yield text
    if not exact and (is_own or (len(match.edits) > 1 and not feedback.is_far(text, match))):
        details = _details(match.edits)
        for applies in (_is_essential, lambda _: True):
            if (repaired := _applied(text, match.edits, applies, details)) != text and repaired != match.expected:
                yield repaired
        if not comparison.changes_meaning:
            yield from (one.text for one in repairs(text, limit=1) if is_own or len(one.edits) < len(match.edits))
    yield match.expected


def _details(edits: Sequence[Edit]) -> set[Edit]:
    """Runs of added words that say something, such as "in her room"."""
    runs = (list(run) for _, run in groupby(edits, lambda edit: None if edit.expected else edit.expected_at))
    return {edit for run in runs if not run[0].expected and any(_is_detail(one.heard) for one in run) for edit in run}


def _is_detail(word: str) -> bool:
    return carries_meaning(word) and word_class(word) not in ("negation", "number")


def _is_essential(edit: Edit) -> bool:
    """Any edit but a word of meaning for another, which may well be a synonym."""
    is_swap = edit.heard and edit.expected and carries_meaning(edit.expected)
    return not is_swap or word_class(edit.expected) in FACT_CLASSES or is_same_word(edit.heard, edit.expected)


def _applied(text: str, edits: Sequence[Edit], applies: Callable[[Edit], bool], details: set[Edit]) -> str:
    words = text.split()
    for edit in reversed(edits):
        if edit not in details and applies(edit):
            words[edit.heard_at : edit.heard_at + bool(edit.heard)] = edit.expected.split()
    return " ".join(words)
