"""Decoding many recordings, spread over jobs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from callasr.asr.decode.decoder import Decoder
from callasr.asr.language.folder import is_made_for, language_folder
from callasr.asr.model import Model
from callasr.audio import read_utterance, stream_utterance
from callasr.course import Course
from callasr.errors import AudioError
from callasr.jobs import Jobs, PerWorker
from callasr.jobs.journal import Journal
from callasr.jobs.recordings import map_recordings
from callasr.records import NBest, Utterance

_Result = tuple[NBest, str | None]


@dataclass(frozen=True)
class Decoded:
    """Either hypotheses, or why the recording could not be read."""

    utterance: Utterance
    nbest: NBest | None = None
    error: AudioError | None = None
    lattice: str | None = None  # in Kaldi's text form, without its key, and with words in place of their numbers


def recognize_all(
    utterances: Sequence[Utterance],
    model: str | PathLike[str] | None,
    course: Course | None,
    nbest: int,
    jobs: Jobs,
    fast: bool = False,
    journal: Journal | None = None,
) -> Iterator[Decoded]:
    """The results in the order of the utterances. Each one's `exercise` says what is expected."""
    loaded = Model.load(model, fast=fast)
    return decode_all(utterances, loaded, language_folder(loaded, course), nbest, jobs, course, journal)


def decode_all(
    utterances: Sequence[Utterance],
    model: Model,
    language: Path,
    nbest: int,
    jobs: Jobs,
    course: Course | None = None,
    journal: Journal | None = None,
    lattices: bool = False,
) -> Iterator[Decoded]:
    language, made_for_course = language.resolve(), is_made_for(course, language)
    decoder = PerWorker(partial(Decoder, model, language, made_for_course))

    def decode(utterance: Utterance) -> _Result:
        return decoder().decode(stream_utterance(utterance), utterance.exercise or utterance.prompt, nbest, lattices)

    settings = asdict(model), language, made_for_course, nbest, lattices
    return _spread(decode, utterances, jobs, journal, settings)


def transcribe_all(
    utterances: Sequence[Utterance], name: str, jobs: Jobs, journal: Journal | None = None
) -> Iterator[Decoded]:
    """With a pretrained peer such as whisper:base.en, which gives no lattices."""
    from callasr.asr.peers import open_peer

    peer = PerWorker(partial(open_peer, name))
    return _spread(
        lambda utterance: (peer().recognize(read_utterance(utterance)), None), utterances, jobs, journal, name
    )


def _spread(
    work: Callable[[Utterance], _Result],
    utterances: Sequence[Utterance],
    jobs: Jobs,
    journal: Journal | None,
    settings: object,
) -> Iterator[Decoded]:
    results = map_recordings(work, utterances, _Result, jobs, journal, settings)
    for utterance, result in zip(utterances, results, strict=True):
        if isinstance(result, AudioError):
            yield Decoded(utterance, error=result)
        else:
            yield Decoded(utterance, result[0], lattice=result[1])
