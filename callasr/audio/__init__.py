"""Any recording as 16 kHz mono samples: whole, or as a stream of blocks in flat memory."""

from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np

from callasr.audio.samples import SAMPLE_RATE, Mixer, Samples
from callasr.audio.source import Source, opened, unreadable
from callasr.audio.truncation import cut_short, lacks_end_mark
from callasr.errors import AudioError
from callasr.records import Utterance

__all__ = [
    "SAMPLE_RATE",
    "Audio",
    "Samples",
    "read_audio",
    "read_utterance",
    "samples_of",
    "stream_of",
    "stream_utterance",
]

MAX_SECONDS = 600  # of a recording that is held in memory
MAX_STREAMED_SECONDS = 3 * 3600

_KEPT_SAMPLES = 120 * SAMPLE_RATE  # a recording with more, over all its channels, is decoded twice instead
_BLOCK = 4 * SAMPLE_RATE

Audio = str | PathLike[str] | bytes | BinaryIO | Samples


def samples_of(audio: Audio) -> Samples:
    """The samples of what a program passes: a path, a file's bytes, an open file, or mono samples at 16 kHz."""
    return _whole(stream_of(audio, MAX_SECONDS))


def read_audio(source: Path | bytes, max_seconds: float = MAX_SECONDS) -> Samples:
    """The samples of a recording, whose format is told from its content."""
    return _whole(stream_of(source, max_seconds))


def read_utterance(utterance: Utterance) -> Samples:
    return _whole(stream_utterance(utterance, MAX_SECONDS))


def stream_of(audio: Audio, max_seconds: float = MAX_STREAMED_SECONDS) -> Iterator[Samples]:
    """`samples_of`, in blocks of a few seconds. A fault in the recording is raised by this call, before any block."""
    if isinstance(audio, str | PathLike):
        return _started(_blocks(Path(audio), 0.0, None, max_seconds))
    if isinstance(audio, bytes | bytearray | memoryview):
        return _started(_blocks(bytes(audio), 0.0, None, max_seconds))
    if hasattr(audio, "read"):
        return stream_of(audio.read(), max_seconds)
    samples = np.asarray(audio)
    is_row = samples.ndim == 1 and samples.dtype.kind in "fi" and len(samples) <= max_seconds * SAMPLE_RATE
    if not (is_row and np.isfinite(samples).all()):
        raise AudioError(f"samples must be one row of finite numbers, at 16 kHz, for at most {max_seconds:g} seconds.")
    row, mixer = samples.astype(np.float32, copy=False)[None], Mixer()
    blocks = [row[:, start : start + _BLOCK] for start in range(0, len(samples), _BLOCK)]
    for block in blocks:
        mixer.measure(block)
    return map(mixer.mix, blocks)


def stream_utterance(utterance: Utterance, max_seconds: float = MAX_STREAMED_SECONDS) -> Iterator[Samples]:
    """As `stream_of`. A command in the recording's place is run; the reader of data dirs asks for consent."""
    return _started(_blocks(utterance.audio, utterance.start, utterance.end, max_seconds))


def _whole(blocks: Iterator[Samples]) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *blocks])


def _started(blocks: Iterator[Samples]) -> Iterator[Samples]:
    return chain(list(islice(blocks, 1)), blocks)


def _blocks(source: Source, start: float, end: float | None, max_seconds: float) -> Iterator[Samples]:
    """The channel and the gain depend on the whole recording, so it is measured to its end first."""
    from callasr.audio.ffmpeg import read_channels

    name = None if isinstance(source, bytes) else source
    try:
        with opened(source) as file:
            mixer, kept, size = Mixer(), [], 0
            for block in read_channels(file, start, end, max_seconds):
                mixer.measure(block)
                if (size := size + block.size) <= _KEPT_SAMPLES:
                    kept.append(block)
            if not size:
                raise AudioError("the recording holds no sound. Record it again.")
            if end is None and lacks_end_mark(file) and not mixer.ends_in_silence():
                raise cut_short()
            yield from map(mixer.mix, kept if size <= _KEPT_SAMPLES else read_channels(file, start, end, max_seconds))
    except AudioError as error:
        raise AudioError(str(error), name) from None
    except OSError as error:
        raise unreadable(error, name) from None
