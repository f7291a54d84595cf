"""Ways of saying the same thing: those that hold throughout English, and those that a course shows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from callasr.judge.augmentation import expand_contractions
from callasr.judge.cleaning import FILLERS, clean
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FACT_CLASSES, NUMBERS, word_class

_THING = rf"(?= (?:a|an|the|some|my|this|that|these|those|another|{'|'.join(NUMBERS)})\b)"
_NO_VERB = r"(?= (?!to\b))"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^please | please$|(?<=^can i) please|(?<=^could i) please|(?<=^may i) please|(?<= you) please", ""),
        (r"^(?:could|may) (i|we)\b", r"can \1"),
        (r"^could you\b", "can you"),
        (r"\bcan not\b", "cannot"),
        (r"\bwanna\b", "want to"),
        (r"^(i|we) would (?:like|love)\b", r"\1 want"),
        (rf"\b(i|we|you|they|he|she|it) (have|has) got{_NO_VERB}", r"\1 \2"),
        (rf"\b(i|we) have not got{_NO_VERB}", r"\1 do not have"),
        (rf"^have you got{_NO_VERB}", "do you have"),
        (rf"^(?:can (i|we) have|(i|we) (?:need|want to have)){_NO_VERB}", r"\1\2 want"),
        (rf"^(?:can (i|we) get|(i|we) will (?:have|take)){_THING}", r"\1\2 want"),
        (rf"^can you (?:give|bring|get) me{_THING}", "i want"),
    ]
]
_LONGEST_SPAN = 4  # words on either side of a swap
_MOST_COMPARED = 40  # responses of one prompt, as pairs grow with the square
_LEAST_PROMPTS = 2
_LEAST_SHARE = 0.25

Swaps = dict[str, dict[str, float]]  # span -> other span -> the share of prompts with the first that allow the second


@lru_cache(maxsize=1 << 17)
def canonical(text: str) -> str:
    """One form for all that English treats alike: "could i have a tea please" is "i want a tea"."""
    text = expand_contractions(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def readings(heard: str) -> list[str]:
    """What a listener might take the answer for: all of it, all but greetings and repeats, or its last attempt."""
    whole = canonical(" ".join(word for word in heard.split() if word != UNKNOWN and word not in FILLERS))
    tidy = canonical(clean(heard).text)
    return list(dict.fromkeys([whole, tidy, *_last_attempt(tidy.split())]))


def _last_attempt(words: Sequence[str]) -> Iterator[str]:
    """A learner who starts again comes back to the first word, or to the subject of a request."""
    for start in range(len(words) - 2, 0, -1):
        rest = canonical(" ".join(words[start:]))
        if rest.partition(" ")[0] == words[0]:
            if words[start - 1] in ("can", "could", "may"):
                rest = canonical(" ".join(words[start - 1 :]))
            yield rest
            return


def _spans(sentence: str) -> Iterator[tuple[str, str, str]]:
    """Each short span with the text before and after it. "^" marks the start, and may be part of a span."""
    words = ["^", *sentence.split()]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_SPAN + (start == 0), len(words)) + 1):
            yield " ".join(words[:start]), " ".join(words[start:end]), " ".join(words[end:])


def _swap(sentence: Sequence[str], other: Sequence[str]) -> tuple[str, str] | None:
    """The spans in which two sentences differ, with as much context as it takes to carry the swap elsewhere."""
    shortest = min(len(sentence), len(other))
    start = next((at for at in range(shortest) if sentence[at] != other[at]), shortest)
    shared_end = next((n for n in range(shortest - start) if sentence[-1 - n] != other[-1 - n]), shortest - start)
    old, new = list(sentence[start : len(sentence) - shared_end]), list(other[start : len(other) - shared_end])
    if any(word_class(word) in FACT_CLASSES and word != "one" for word in old + new):
        return None
    if shared_end and "article" in map(word_class, old[-1:] + new[-1:]):  # the noun decides which articles it takes
        old, new = [*old, sentence[-shared_end]], [*new, sentence[-shared_end]]
    elif start <= 2 and shared_end:  # an opening
        if sentence[-shared_end] == "to":
            old, new = [*old, "to"], [*new, "to"]
        old, new = ["^", *sentence[:start], *old], ["^", *sentence[:start], *new]
    elif start:
        old, new = [sentence[start - 1], *old], [sentence[start - 1], *new]
    if not old or max(len(old), len(new)) > _LONGEST_SPAN + (old[0] == "^"):
        return None
    return " ".join(old), " ".join(new)


def find_swaps(prompts: Iterable[Sequence[str]]) -> Swaps:
    """The swaps that lead from one canonical response to another in several prompts."""
    allowed: Counter[tuple[str, str]] = Counter()
    present: Counter[str] = Counter()
    for responses in dict.fromkeys(tuple(sorted(responses, key=len)[:_MOST_COMPARED]) for responses in prompts):
        pairs = permutations([response.split() for response in responses], 2)
        allowed.update({swap for pair in pairs if (swap := _swap(*pair))})
        present.update({span for response in responses for _, span, _ in _spans(response)})
    swaps: Swaps = {}
    for (old, new), count in sorted(allowed.items()):
        if count >= _LEAST_PROMPTS and (share := count / (present[old] + 1)) >= _LEAST_SHARE:
            swaps.setdefault(old, {})[new] = round(share, 3)
    return swaps


def inferred_responses(responses: Sequence[str], swaps: Swaps) -> dict[str, float]:
    """The unlisted sentences that one swap makes of the responses, each with its best swap's share."""
    inferred: dict[str, float] = {}
    for response in sorted(responses, key=len)[:_MOST_COMPARED]:
        for before, span, after in _spans(response):
            for new, share in swaps.get(span, {}).items():
                sentence = f"{before} {new} {after}".strip("^ ")
                inferred[sentence] = max(share, inferred.get(sentence, 0))
    for response in ("", *responses):
        inferred.pop(response, None)
    return inferred
