"""Scoring the pronunciation of many recordings, spread over jobs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from callasr.asr.decode.decoder import Decoder
from callasr.asr.language.folder import language_folder
from callasr.asr.listening.hybrid import Pronunciations
from callasr.asr.model import Model
from callasr.asr.pronunciation.scorer import BUNDLED
from callasr.audio import SAMPLE_RATE, Samples, stream_utterance
from callasr.errors import AudioError, UnscoredError
from callasr.files import folder_digests
from callasr.jobs import Jobs, PerWorker
from callasr.jobs.journal import Journal
from callasr.jobs.recordings import map_recordings
from callasr.pronunciation.pronouncer import NO_SPEECH, Pronouncer
from callasr.records import PronunciationScores, Utterance


@dataclass(frozen=True)
class Pronounced:
    """A recording's scores, or why it has none."""

    seconds: float = 0.0
    scores: PronunciationScores | None = None
    problem: str = ""


class _Worker:
    def __init__(self, pronunciations: Pronunciations) -> None:
        self._pronunciations = pronunciations

    @cached_property
    def _pronouncer(self) -> Pronouncer:
        return Pronouncer()

    @cached_property
    def _decoder(self) -> Decoder:
        model = Model.load()
        return Decoder(model, language_folder(model, None))

    def pronounce(self, utterance: Utterance) -> Pronounced:
        samples = 0

        def blocks() -> Iterator[Samples]:
            nonlocal samples
            for block in stream_utterance(utterance):
                samples += len(block)
                yield block

        try:
            scores = self._score(blocks(), utterance)
        except UnscoredError as error:
            return Pronounced(problem=str(error))
        return Pronounced(samples / SAMPLE_RATE, scores, "" if scores else NO_SPEECH)

    def _score(self, blocks: Iterable[Samples], utterance: Utterance) -> PronunciationScores | None:
        if utterance.text:
            return self._pronouncer.score_blocks(blocks, utterance.text, self._pronunciations)
        return self._decoder.decode(blocks, utterance.exercise, 1)[0][0].pronunciation


def pronounce_all(
    utterances: Sequence[Utterance], pronunciations: Pronunciations, jobs: Jobs, journal: Journal | None = None
) -> Iterator[Pronounced | AudioError]:
    """In order. A recording without a text is recognised, and its `exercise` says what is expected."""
    worker = PerWorker(partial(_Worker, pronunciations))
    settings = Model.load().digest, folder_digests(BUNDLED), pronunciations
    return map_recordings(
        lambda utterance: worker().pronounce(utterance), utterances, Pronounced, jobs, journal, settings
    )
