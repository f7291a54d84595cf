"""The word edits that lead from a right answer to what was heard."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from callasr.text.inflection import related
from callasr.text.word_classes import carries_meaning, word_class

_SHORTLIST = 6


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
def edit_cost(heard: str, expected: str) -> float:
    """How far an edit leads from the right answer: little for grammar, much for meaning."""
    if not heard or not expected:
        word = heard or expected
        return 0.3 if word_class(word) == "courtesy" else 1.4 if carries_meaning(word) else 1.0
    if related(heard, expected):
        return 0.7
    unlike = Levenshtein.normalized_distance(heard, expected)
    return 0.6 + 0.5 * unlike + 0.3 * (word_class(heard) != word_class(expected)) + 0.3 * carries_meaning(expected)


def align(heard: str, expected: str) -> Match:
    """The cheapest edits between two sentences."""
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
    costs = [[0.0]]
    for drop in drops:
        costs[0].append(costs[0][-1] + drop)
    for word in said:
        above, add = costs[-1], edit_cost(word, "")
        row = [above[0] + add]
        for column, other in enumerate(right):
            swap = above[column] if word == other else above[column] + edit_cost(word, other)
            row.append(min(swap, above[column + 1] + add, row[column] + drops[column]))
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


def nearest(heard: str, sentences: Sequence[str]) -> Match:
    """The sentence that is the cheapest edits away; of equals, the closest in spelling, then the first."""
    shortlist = process.extract(heard, sentences, scorer=Indel.distance, limit=_SHORTLIST)
    if shortlist[0][1] == 0:
        return Match(0.0, heard, ())
    return min((align(heard, sentence) for sentence, _, _ in shortlist), key=lambda match: round(match.cost, 6))
