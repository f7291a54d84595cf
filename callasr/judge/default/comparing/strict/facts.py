"""Numbers, days, colours, negations and question words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from callasr.judge.default.comparing.pair import Pair
from callasr.text.capitals import is_question
from callasr.text.word_classes import YES, word_class

_IN_NUMBERS = ("half", "quarter", "minus", "negative", "point", "oh", "double")

_NEGATIVE = ("nobody", "nothing", "none", "nowhere", "neither")

_MEASURES = ("much", "many", "old", "big", "tall", "long", "far", "often", "high", "heavy", "fast")


def _numbers(words: Sequence[str]) -> Counter[str]:
    """Each run of number words. "a hundred and one" and "one hundred one" are alike."""
    padded = ["", *words, ""]
    kept = [
        word
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if not (word == "one" and after in ("hundred", "thousand", "million"))
        and not (word == "and" and before in ("hundred", "thousand"))
    ]

    def is_number(place: tuple[int, str]) -> bool:
        at, word = place
        tells_time = word in ("past", "to") and at and kept[at - 1] in ("half", "quarter", "five", "ten", "twenty")
        is_hour = tells_time and at + 1 < len(kept) and word_class(kept[at + 1]) == "number"
        return bool(is_hour) or word_class(word) in ("number", "ordinal") or word in _IN_NUMBERS

    runs = (run for counts, run in groupby(enumerate(kept), is_number) if counts)
    return Counter(" ".join("zero" if word == "oh" else word for _, word in run) for run in runs)


def check_number(pair: Pair) -> str | None:
    said, right = _numbers(pair.said), _numbers(pair.right)
    lost, added = right - said, said - right
    if not added and not {"a", "an"}.isdisjoint(pair.said):
        del lost["one"]
    return "wrong number" if lost and (added or not pair.task.is_open) else None


def check_fact(pair: Pair) -> str | None:
    for name in ("day", "month", "time of day", "colour"):
        if all(any(word_class(word) == name for word in words) for words in (pair.lost, pair.added)):
            return f"wrong {name}"
    return None


def check_question_word(pair: Pair) -> str | None:
    said, right = ([word for word in words if word_class(word) == "question word"] for words in pair[:2])
    if not is_question(" ".join(pair.right)) or not is_question(" ".join(pair.said)):
        return None
    if bool(said) != bool(right):  # but "can you tell me the way" asks as much as "where is"
        is_open = word_class((pair.said if said else pair.right)[0]) == "question word"
        asks_to_be_told = not {"tell", "show", "know", "give", "got"}.isdisjoint(pair.right if said else pair.said)
        return "another question" if is_open and not asks_to_be_told else None
    measures = [
        {after for word, after in pairwise(words) if word == "how" and after in _MEASURES} for words in pair[:2]
    ]
    asked = [{"where", "when", "who", "why"}.intersection(words) for words in (said, right)]
    is_only_change = (
        len(pair.edits) == 1 and len(said) == len(right) and {*said} ^ {*right} not in (set(), {"what", "which"})
    )
    differs = any(all(sides) and sides[0].isdisjoint(sides[1]) for sides in (measures, asked))
    return "wrong question word" if differs or is_only_change else None


def negations(words: Sequence[str]) -> int:
    """A "no" that opens the answer is a reply, and negates nothing."""
    rest = words[1:] if words[0] == "no" and (len(words) == 1 or word_class(words[1]) != "content") else words
    return sum(word_class(word) == "negation" or word in _NEGATIVE for word in rest)


def check_negation(pair: Pair) -> str | None:
    replies = {"yes" if words[0] in YES else words[0] for words in (pair.said, pair.right)}
    if replies == {"yes", "no"} or (pair.said[0] in YES and pair.task.declines):
        return "yes or no"
    said, right = negations(pair.said), negations(pair.right)
    if said == right or pair.is_reworded or (said > right and len(pair.added) > 1):
        return None
    return "missing negation" if said < right else "extra negation"
