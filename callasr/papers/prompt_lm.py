"""What an LM that expects the answers gains in words, and what it costs in mistakes that it repairs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from callasr.metrics.wer import WordErrors, word_errors
from callasr.papers.layout import NOTHING

COLUMNS = ["WER", "change", "Mistakes repaired, %", "change", "Listed answers lost, %", "change"]
METHOD = """\
A mistake is repaired if a wrong answer comes out as a listed one. A listed answer is lost if it comes out as one that
is not listed. A change is in points, with its paired 95% bootstrap interval and p-value.
"""


@dataclass(frozen=True)
class Said:
    id: str
    text: str
    listed: Collection[str]  # its prompt's right answers
    is_wrong: bool
    speaker: str | None = None


def measures(said: Sequence[Said], heard: Mapping[str, str]) -> list[WordErrors]:
    """Word errors, repairs and losses. The last two count an answer as one word, so that they share the WER's test."""
    speakers = {one.id: one.speaker for one in said if one.speaker}

    def crossings(answers: Sequence[Said]) -> WordErrors:
        before = {one.id: str(one.text in one.listed) for one in answers}
        return word_errors(before, {one.id: str(heard.get(one.id) in one.listed) for one in answers}, speakers)

    return [
        word_errors({one.id: one.text for one in said}, heard, speakers),
        crossings([one for one in said if one.is_wrong and one.text not in one.listed]),
        crossings([one for one in said if one.text in one.listed]),
    ]


def cells(own: Sequence[WordErrors], other: Sequence[WordErrors] | None) -> list[str]:
    """A row under COLUMNS, with its changes from the other system."""
    changes = map(_change, own, other) if other else [NOTHING] * len(own)
    return [cell for errors, change in zip(own, changes, strict=True) for cell in (f"{errors.total.wer:.1f}", change)]


def _change(errors: WordErrors, other: WordErrors) -> str:
    paired = errors.against(other)
    if paired.interval is None or paired.p_value is None:
        return f"{paired.difference:+.1f}"
    p_value = "p < 0.01" if paired.p_value < 0.01 else f"p = {paired.p_value:.2f}"
    return f"{paired.difference:+.1f} ({paired.interval[0]:+.1f} to {paired.interval[1]:+.1f}, {p_value})"
