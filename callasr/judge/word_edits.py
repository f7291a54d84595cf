"""The word edits that lead from a right answer to what was heard."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from callasr.text.inflection import paradigms, regular_form, related
from callasr.text.slots import is_slot
from callasr.text.word_classes import carries_meaning, word_class

_SHORTLIST = 6
_IN_SLOT = 0.5  # for each word: less than any other edit, but more than a courtesy


class Edit(NamedTuple):
    """One word added, dropped or replaced. The side without a word holds "" and the position of the gap."""

    heard: str
    expected: str
    heard_at: int
    expected_at: int


class Match(NamedTuple):
    cost: float
    expected: str
    edits: tuple[Edit, ...]


@lru_cache(maxsize=1 << 14)
def is_same_word(word: str, other: str) -> bool:
    """Whether the two are forms of one word, even wrongly built ones: "goed" and "went", "don't" and "doesn't"."""
    if word.endswith("n't") and other.endswith("n't"):
        word, other = word.removesuffix("n't"), other.removesuffix("n't")
    return related(word, other) or any(
        not paradigms(built) and built == regular_form(known[0], part, place)
        for built, real in ((word, other), (other, word))
        for part, known in paradigms(real)
        for place in range(min(len(known), 5))
    )


@lru_cache(maxsize=1 << 14)
def edit_cost(heard: str, expected: str) -> float:
    """How far an edit leads from the right answer: little for grammar, much for meaning."""
    if heard and is_slot(expected):
        return _IN_SLOT
    if not heard or not expected:
        word = heard or expected
        return 0.3 if word_class(word) == "courtesy" else 1.4 if carries_meaning(word) else 1.0
    if is_same_word(heard, expected):
        return 0.7
    unlike = Levenshtein.normalized_distance(heard, expected)
    return 0.6 + 0.5 * unlike + 0.3 * (word_class(heard) != word_class(expected)) + 0.3 * carries_meaning(expected)


def align(heard: str, expected: str) -> Match:
    """The cheapest edits between two sentences. A slot takes a word in its place, and extra words after it."""
    said, right = heard.split(), expected.split()
    # Trimming the end first leaves a false start, not the corrected words, as the extra ones.
    while said and right and said[-1] == right[-1]:
        said.pop()
        right.pop()
    start = 0
    while start < min(len(said), len(right)) and said[start] == right[start]:
        start += 1
    said, right = said[start:], right[start:]

    drops = [edit_cost("", word) for word in right]
    slots = [is_slot(word) for word in right]
    costs = [[0.0]]
    for drop in drops:
        costs[0].append(costs[0][-1] + drop)
    for word in said:
        above, add = costs[-1], edit_cost(word, "")
        row = [above[0] + add]
        for column, other in enumerate(right):
            swap = above[column] if word == other else above[column] + edit_cost(word, other)
            extra = min(add, _IN_SLOT) if slots[column] else add
            row.append(min(swap, above[column + 1] + extra, row[column] + drops[column]))
        costs.append(row)

    edits = []
    i, j = len(said), len(right)
    while i or j:
        same = i and j and said[i - 1] == right[j - 1]
        if i and j and costs[i][j] == costs[i - 1][j - 1] + (0 if same else edit_cost(said[i - 1], right[j - 1])):
            i, j = i - 1, j - 1
            if not same:
                edits.append(Edit(said[i], right[j], start + i, start + j))
        elif j and costs[i][j] == costs[i][j - 1] + drops[j - 1]:
            j -= 1
            edits.append(Edit("", right[j], start + i, start + j))
        else:
            i -= 1
            edits.append(Edit(said[i], "", start + i, start + j))
    return Match(costs[-1][-1], expected, tuple(reversed(edits)))


def shortlist(heard: str, sentences: Sequence[str]) -> list[str]:
    """The few sentences that are closest in spelling, which is quick even among many thousands."""
    if len(sentences) <= 1:
        return list(sentences)
    return [sentence for sentence, _, _ in process.extract(heard, sentences, scorer=Indel.distance, limit=_SHORTLIST)]


def nearest(heard: str, sentences: Sequence[str]) -> Match:
    """The sentence that is the cheapest edits away; of equals, the closest in spelling, then the first."""
    return min((align(heard, sentence) for sentence in shortlist(heard, sentences)), key=lambda m: round(m.cost, 6))
