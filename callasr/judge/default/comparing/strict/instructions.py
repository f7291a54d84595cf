"""The kind of sentence, and the words, that the task asks for."""

from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.verbs import verbs
from callasr.judge.default.reading.plain import WISH
from callasr.text.capitals import is_question


def check_sentence_kind(pair: Pair) -> str | None:
    said, right = " ".join(pair.said), " ".join(pair.right)
    if right.startswith(WISH) or said.startswith(WISH) or not verbs(right):
        return None
    if right.endswith(f" {said}") and not any(verb.tenses for verb in verbs(said)) and not pair.task.takes_part(said):
        return "not a whole sentence"
    if is_question(said) == is_question(right) or {said[:6], right[:6]} == {"let us", "shall "}:
        return None
    return "question needed" if is_question(right) else "statement needed"


def check_named_words(pair: Pair) -> str | None:
    text = f" {' '.join(pair.said)} "
    return "words of the task missing" if any(f" {words} " not in text for words in pair.task.named) else None


def check_copy(pair: Pair) -> str | None:
    is_copy = len(pair.said) > 2 and f" {' '.join(pair.said)} " in pair.task.prompt
    return "copied from the task" if is_copy and f" {' '.join(pair.right)} " not in pair.task.prompt else None
