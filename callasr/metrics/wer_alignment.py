"""Word alignment that breaks ties as Kaldi's compute-wer does, so that the same errors count as ins, del and sub."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

Pair = tuple[str | None, str | None]  # a reference word and a hypothesis word; None where one is missing

_PAIRED, _DELETED, _INSERTED = range(3)
_UNIT = 1 << 16  # more than the words of any answer
_FEWEST_SUBSTITUTIONS = (_UNIT, _UNIT, _UNIT + 1)
_MOST_SUBSTITUTIONS = (_UNIT + 1, _UNIT + 1, _UNIT)


def align(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Pair]:
    """A cheapest alignment. Among equals, Kaldi takes an insertion, then a deletion, then a pair, from the end."""
    # No cheapest path strays further from the diagonal than its insertions and deletions allow.
    distance, surplus = Levenshtein.distance(reference, hypothesis), len(reference) - len(hypothesis)
    behind, ahead = (distance - surplus) // 2, (distance + surplus) // 2
    outside = distance + 1
    costs = [min(position, outside) for position in range(len(reference) + 1)]
    moves = [bytearray([_DELETED]) * len(costs)]
    for row, heard in enumerate(hypothesis, 1):
        above, costs, move = costs, [outside] * len(costs), bytearray([_INSERTED]) * len(costs)
        costs[0] = row
        for column in range(max(1, row - behind), min(len(reference), row + ahead) + 1):
            inserted, deleted = above[column] + 1, costs[column - 1] + 1
            paired = above[column - 1] + (reference[column - 1] != heard)
            if paired < inserted and paired < deleted:
                costs[column], move[column] = paired, _PAIRED
            elif deleted < inserted:
                costs[column], move[column] = deleted, _DELETED
            else:
                costs[column] = inserted
        moves.append(move)
    pairs: list[Pair] = []
    row, column = len(hypothesis), len(reference)
    while row or column:
        step = moves[row][column]
        row, column = row - (step != _DELETED), column - (step != _INSERTED)
        pairs.append((None if step == _INSERTED else reference[column], None if step == _DELETED else hypothesis[row]))
    return pairs[::-1]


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
