"""What the bootstrap intervals of both measures share."""

from collections.abc import Iterable

_FEWEST_SPEAKERS = 10


def resamples_speakers(speakers: Iterable[str | None]) -> bool:
    """One speaker's errors go together, so speakers are resampled where every item has one and there are enough."""
    distinct = set(speakers)
    return None not in distinct and len(distinct) >= _FEWEST_SPEAKERS
