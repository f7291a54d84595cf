"""Work on many recordings, as `decode`, `assess` and `pronounce` do it: spread over jobs, and resumable."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from callasr.audio.source import recording_digest
from callasr.errors import AudioError, KaldiError
from callasr.jobs import Jobs, Result
from callasr.jobs.journal import Journal, resumable_map
from callasr.records import Utterance

_LARGEST_PARCEL = 4  # recordings that travel to a worker together


def map_recordings(
    work: Callable[[Utterance], Result],
    utterances: Sequence[Utterance],
    kind: Any,
    jobs: Jobs,
    journal: Journal | None = None,
    settings: object = None,
) -> Iterator[Result | AudioError]:
    """In order, each recording's result, or why it could not be read.

    `kind` is the results' type. `settings` are all that decides them, apart from the utterance and the code.
    """

    def depends_on(utterance: Utterance) -> object:
        try:
            return settings, recording_digest(utterance), utterance.text, utterance.prompt, utterance.exercise
        except AudioError:
            return None

    size = 1 if jobs.submit is None else max(1, min(_LARGEST_PARCEL, len(utterances) // (4 * jobs.count)))
    return resumable_map(partial(_attempt, work), utterances, kind, jobs, journal, depends_on, size)


def _attempt(work: Callable[[Utterance], Result], utterance: Utterance, last: bool = False) -> Result | AudioError:
    try:
        return work(utterance)
    except AudioError as error:
        return error
    except KaldiError as error:
        if last:
            raise KaldiError(f"{utterance.audio} failed twice. {error}") from None
    return _attempt(work, utterance, last=True)  # a decoder that has died is replaced by its next call
