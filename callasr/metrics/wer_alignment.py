"""Word alignment that breaks ties as Kaldi's compute-wer does, so that the same errors count as ins, del and sub."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

Pair = tuple[str | None, str | None]  # a reference word and a hypothesis word; None where one is missing

_INSERTED, _DELETED, _PAIRED = range(3)  # in the order that Kaldi prefers them
_UNIT = 1 << 20  # more than the words of any transcript
_FEWEST_SUBSTITUTIONS = (_UNIT, _UNIT, _UNIT + 1)
_MOST_SUBSTITUTIONS = (_UNIT + 1, _UNIT + 1, _UNIT)
_LONG = 300  # words, from which numpy fills a table's rows faster than it takes to load


def align(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Pair]:
    """A cheapest alignment. Among equals, Kaldi takes an insertion, then a deletion, then a pair, from the end."""
    # No cheapest path strays further from the diagonal than its insertions and deletions allow.
    distance, surplus = Levenshtein.distance(reference, hypothesis), len(reference) - len(hypothesis)
    behind, ahead = (distance - surplus) // 2, (distance + surplus) // 2
    columns = [range(max(1, row - behind), min(len(reference), row + ahead) + 1) for row in range(len(hypothesis) + 1)]
    fill = _moves if min(len(reference), len(hypothesis)) < _LONG else _moves_by_rows
    moves = [b"", *fill(reference, hypothesis, columns, outside=distance + 1)]
    pairs: list[Pair] = []
    row, column = len(hypothesis), len(reference)
    while row or column:
        step = moves[row][column - columns[row].start] if row and column else _INSERTED if row else _DELETED
        row, column = row - (step != _DELETED), column - (step != _INSERTED)
        pairs.append((None if step == _INSERTED else reference[column], None if step == _DELETED else hypothesis[row]))
    return pairs[::-1]


def _moves(reference: Sequence[str], hypothesis: Sequence[str], columns: list[range], outside: int) -> Iterator[bytes]:
    """For each word of the hypothesis, the last step of the cheapest path to each of its columns."""
    costs = [min(position, outside) for position in range(len(reference) + 1)]
    for row, heard in enumerate(hypothesis, 1):
        above, costs, moves = costs, [row] + [outside] * len(reference), bytearray()
        for column in columns[row]:
            paired = above[column - 1] + (reference[column - 1] != heard)
            costs[column], move = min(
                (above[column] + 1, _INSERTED), (costs[column - 1] + 1, _DELETED), (paired, _PAIRED)
            )
            moves.append(move)
        yield bytes(moves)


def _moves_by_rows(
    reference: Sequence[str], hypothesis: Sequence[str], columns: list[range], outside: int
) -> Iterator[bytes]:
    """The same for the transcripts of long recordings."""
    import numpy as np

    numbers = {word: number for number, word in enumerate(reference)}
    said, positions = np.array([numbers[word] for word in reference]), np.arange(len(reference) + 1)
    costs = np.minimum(positions, outside)
    for row, heard in enumerate(hypothesis, 1):
        first, end = columns[row].start, columns[row].stop
        inserted = costs[first:end] + 1
        paired = costs[first - 1 : end - 1] + (said[first - 1 : end - 1] != numbers.get(heard, -1))
        reached = np.concatenate([[row if first == 1 else outside], np.minimum(inserted, paired)])
        steps = positions[: len(reached)]
        reached = np.minimum.accumulate(reached - steps) + steps  # by deletions too
        costs[first - 1 : end], costs[end : end + 1] = reached, outside
        moves = np.where(reached[1:] == inserted, _INSERTED, np.where(np.diff(reached) == 1, _DELETED, _PAIRED))
        yield moves.astype(np.uint8).tobytes()


def nearest_wording(stretches: Sequence[Sequence[list[str]]], hypothesis: Sequence[str]) -> list[str]:
    """One wording of each stretch of a reference, so that the hypothesis has the fewest errors. The first wins ties."""
    # For each beginning of the hypothesis: the fewest errors, and which wordings give them.
    best: list[tuple[int, tuple[int, ...]]] = [(errors, ()) for errors in range(len(hypothesis) + 1)]
    for wordings in stretches:
        rows = []
        for number, words in enumerate(wordings):
            row = [(errors, (*chosen, number)) for errors, chosen in best]
            for word in words:
                above, row = row, [(row[0][0] + 1, row[0][1])]
                for heard, (paired, deleted) in zip(hypothesis, pairwise(above), strict=True):
                    options = (paired, word != heard), (deleted, 1), (row[-1], 1)
                    row.append(min((errors + cost, chosen) for (errors, chosen), cost in options))
            rows.append(row)
        best = [min(options) for options in zip(*rows, strict=True)]
    return [word for wordings, number in zip(stretches, best[-1][1], strict=True) for word in wordings[number]]


def count_edits(reference: Sequence[str], hypothesis: Sequence[str]) -> tuple[int, int, int]:
    """The insertions, deletions and substitutions of `align`, which is seldom needed to know them."""
    surplus = len(reference) - len(hypothesis)
    # With these weights one number holds the distance, and the fewest substitutions among cheapest alignments.
    distance, substitutions = divmod(Levenshtein.distance(reference, hypothesis, weights=_FEWEST_SUBSTITUTIONS), _UNIT)
    if distance - substitutions > abs(surplus):
        most = distance - Levenshtein.distance(reference, hypothesis, weights=_MOST_SUBSTITUTIONS) % _UNIT
        if most > substitutions:  # only the order of ties can decide
            substitutions = sum(None not in pair and pair[0] != pair[1] for pair in align(reference, hypothesis))
    deletions = (distance - substitutions + surplus) // 2
    return deletions - surplus, deletions, substitutions
