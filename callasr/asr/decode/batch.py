"""Decoding many recordings, spread over jobs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path

from callasr.asr.decode import lattice
from callasr.asr.decode.decoder import Decoder
from callasr.asr.language.folder import language_folder
from callasr.asr.model import Model
from callasr.audio import Samples, read_utterance
from callasr.course import Course
from callasr.errors import AudioError
from callasr.jobs import Jobs, PerWorker, parcels
from callasr.records import NBest, Utterance

_Recognise = Callable[[Samples, str | None], tuple[NBest, str | None]]
_LARGEST_PARCEL = 8  # recordings that travel to a worker together


@dataclass(frozen=True)
class Decoded:
    """Either hypotheses, or why the recording could not be read."""

    utterance: Utterance
    nbest: NBest | None = None
    error: AudioError | None = None
    lattice: str | None = None  # in Kaldi's text form, without its key


def recognize_all(
    utterances: Sequence[Utterance], model: str | PathLike[str] | None, course: Course | None, nbest: int, jobs: Jobs
) -> Iterator[Decoded]:
    """The results in the order of the utterances."""
    loaded = Model.load(model)
    return decode_all(with_course_prompts(utterances, course), loaded, language_folder(loaded, course), nbest, jobs)


def with_course_prompts(utterances: Sequence[Utterance], course: Course | None) -> Sequence[Utterance]:
    """Prompts as the course spells them. One that it lacks is an error, before any work is done."""
    if course is None:
        return utterances
    return [replace(u, prompt=course.find(u.prompt, u.id).prompt) if u.prompt else u for u in utterances]


def decode_all(
    utterances: Sequence[Utterance], model: Model, language: Path, nbest: int, jobs: Jobs
) -> Iterator[Decoded]:
    return _spread(partial(_own, model, language.resolve(), nbest), utterances, jobs)


def transcribe_all(utterances: Sequence[Utterance], peer: str, jobs: Jobs) -> Iterator[Decoded]:
    """With a pretrained peer such as whisper:base.en, which gives no lattices."""
    return _spread(partial(_peer, peer), utterances, jobs)


def _spread(load: Callable[[], _Recognise], utterances: Sequence[Utterance], jobs: Jobs) -> Iterator[Decoded]:
    recogniser = PerWorker(load)
    parts = parcels(utterances, max(1, min(_LARGEST_PARCEL, len(utterances) // (4 * jobs.count))))
    return chain.from_iterable(jobs.map(lambda part: [_decode(recogniser(), item) for item in part], parts))


def _decode(recognise: _Recognise, utterance: Utterance) -> Decoded:
    try:
        samples = read_utterance(utterance)
    except AudioError as error:
        return Decoded(utterance, error=error)
    nbest, text = recognise(samples, utterance.prompt)
    return Decoded(utterance, nbest, lattice=text)


def _own(model: Model, language: Path, count: int) -> _Recognise:
    decoder = Decoder(model, language)

    def recognise(samples: Samples, prompt: str | None) -> tuple[NBest, str]:
        nbest, rescored = decoder.decode(samples, prompt, count)
        return nbest, lattice.to_text(rescored, model.decoding.lm_weight)

    return recognise


def _peer(name: str) -> _Recognise:
    from callasr.asr.peers import open_peer

    peer = open_peer(name)
    return lambda samples, prompt: (peer.recognize(samples, prompt), None)
