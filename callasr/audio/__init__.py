"""Any recording as 16 kHz mono samples."""

import io
import subprocess
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np

from callasr.audio.ffmpeg import read_channels
from callasr.audio.samples import SAMPLE_RATE, Samples, levelled, mono
from callasr.errors import AudioError
from callasr.records import Utterance

__all__ = ["SAMPLE_RATE", "Audio", "Samples", "read_audio", "read_utterance", "samples_of"]

MAX_SECONDS = 600
MAX_PIPED_BYTES = 1 << 30

Audio = str | PathLike[str] | bytes | BinaryIO | Samples


def samples_of(audio: Audio) -> Samples:
    """The samples of what a program passes: a path, a file's bytes, an open file, or mono samples at 16 kHz."""
    if isinstance(audio, str | PathLike):
        return read_audio(Path(audio))
    if isinstance(audio, bytes | bytearray | memoryview):
        return read_audio(bytes(audio))
    if hasattr(audio, "read"):
        return read_audio(audio.read())
    samples = np.asarray(audio)
    is_row = samples.ndim == 1 and samples.dtype.kind in "fi" and len(samples) <= MAX_SECONDS * SAMPLE_RATE
    if not (is_row and np.isfinite(samples).all()):
        raise AudioError(f"samples must be one row of finite numbers, at 16 kHz, for at most {MAX_SECONDS} seconds.")
    return levelled(samples.astype(np.float32, copy=False))


def read_audio(source: Path | bytes, max_seconds: float = MAX_SECONDS) -> Samples:
    """The samples of a recording, whose format is told from its content."""
    return _read(source, source if isinstance(source, Path) else None, max_seconds=max_seconds)


def read_utterance(utterance: Utterance) -> Samples:
    """The samples of an utterance. A command in its place is run; the reader of data dirs asks for consent."""
    if isinstance(utterance.audio, Path):
        return _read(utterance.audio, utterance.audio, utterance.start, utterance.end)
    return _read(_output_of(utterance.audio), utterance.audio, utterance.start, utterance.end)


def _output_of(command: str) -> bytes:
    from tempfile import TemporaryFile

    with TemporaryFile() as log:
        with subprocess.Popen(command, shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log) as job:
            assert job.stdout
            output = bytearray()
            while block := job.stdout.read(1 << 20):
                output += block
                if len(output) > MAX_PIPED_BYTES:
                    job.kill()
                    raise AudioError("the command printed more than 1 GB. Make it print one recording.", command)
        if job.returncode:
            log.seek(0)
            complaint = log.read(500).decode(errors="replace").strip()
            raise AudioError(f"the command failed with status {job.returncode}. {complaint}", command)
    return bytes(output)


def _read(
    source: Path | bytes,
    name: Path | str | None,
    start: float = 0.0,
    end: float | None = None,
    max_seconds: float = MAX_SECONDS,
) -> Samples:
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            return levelled(mono(read_channels(file, start, end, max_seconds)))
    except AudioError as error:
        raise AudioError(str(error), name) from None
    except OSError as error:
        raise AudioError(f"cannot read the recording: {error.strerror}. Check its path.", name) from None
