"""Any recording as 16 kHz mono samples."""

import gc
import io
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from callasr.errors import AudioError
from callasr.records import Utterance

SAMPLE_RATE = 16000
MAX_SECONDS = 600
MAX_CHANNELS = 8
MAX_PIPED_BYTES = 1 << 30

Samples = NDArray[np.float32]
Audio = str | PathLike[str] | bytes | BinaryIO | Samples

# Playlists are left out: they would make FFmpeg open other files and addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,matroska,aac,aiff,au,caf,amr,asf,nistsphere"
_QUIET_PEAK = 0.1
# Where a header gives the file's size, by its first bytes: WAV, RF64, W64, AIFF and AU.
_SIZE_FIELDS = {b"RIFF": "<4xI", b"RF64": "<20xQ", b"riff": "<16xQ", b"FORM": ">4xI", b".snd": ">8xI"}
_PLACEHOLDER_SIZE = 0x7F000000  # programs that stream a recording declare 2 or 4 GB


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
    return _levelled(samples.astype(np.float32, copy=False))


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
            _check_size(file)
            channels = _decode(file, start, end, max_seconds)
        return _levelled(_mono(channels))
    except AudioError as error:
        raise AudioError(str(error), name) from None
    except (av.FFmpegError, ValueError):
        message = "this is not a recording, or it is damaged. Use WAV, FLAC, MP3, Ogg, Opus, M4A or WebM."
        raise AudioError(message, name) from None
    except OSError as error:
        raise AudioError(f"cannot read the recording: {error.strerror}. Check its path.", name) from None


def _cut_short() -> AudioError:
    return AudioError("the recording is cut short: its header promises more sound. Copy or record it again.")


def _check_size(file: BinaryIO) -> None:
    """FFmpeg passes over a missing end in silence, and half an answer would be judged as a wrong one."""
    header, size = file.read(32), file.seek(0, io.SEEK_END)
    file.seek(0)
    if not size:
        raise AudioError("the file is empty. Record it again.")
    field = _SIZE_FIELDS.get(header[:4])
    # Some writers count the header twice.
    if field and size + 64 < struct.unpack_from(field, header.ljust(32))[0] < _PLACEHOLDER_SIZE:
        raise _cut_short()


def _decode(file: BinaryIO, start: float, end: float | None, max_seconds: float) -> Samples:
    """One row of samples for each channel."""
    options = {"format_whitelist": _CONTAINERS, "probesize": "4096"}
    with (
        av.open(file, "r", container_options=options, metadata_errors="ignore") as container,
        _resampler() as resampler,
    ):
        if not container.streams.audio or container.streams.audio[0].codec_context is None:
            raise AudioError("the file has no sound track that can be read. Record it again.")
        stream = container.streams.audio[0]
        tick = float(stream.time_base or 1)
        origin = (stream.start_time or 0) * tick if container.format.name != "ogg" else 0.0
        if seeks := start > 1:  # to a whole second, early enough for the codec and the resampler to settle
            container.seek(round((origin + int(start - 0.5)) / tick), stream=stream)
        position, blocks = None, []
        for time, block in _resampled(_frames(container, stream), resampler):
            if position is None:
                position = round((time - origin) * SAMPLE_RATE) if seeks else 0
            first = max(round(start * SAMPLE_RATE) - position, 0)
            blocks.append(block[:, first : None if end is None else max(round(end * SAMPLE_RATE) - position, 0)])
            position += block.shape[1]
            if min(position / SAMPLE_RATE, end or np.inf) - start > max_seconds + 0.1:
                raise AudioError(f"the recording is longer than {max_seconds:g} seconds. Shorten or split it.")
            if end is not None and position >= end * SAMPLE_RATE:
                break
        else:
            seconds = (position or 0) / SAMPLE_RATE
            if end is not None and end > seconds + 0.5:  # the overshoot that Kaldi allows
                raise AudioError(f"the segment ends at {end:g} s, after the recording does. Correct `segments`.")
            # An MP3 has a start time only if it has the header that also gives its length. Otherwise FFmpeg guesses.
            kind = container.format.name.partition(",")[0]
            declares_length = kind in ("flac", "mov", "nistsphere") or (kind == "mp3" and origin > 0)
            if declares_length and (stream.duration or 0) * tick > seconds + 0.25:
                raise _cut_short()
    if not any(block.size for block in blocks):
        raise AudioError("the recording holds no sound. Record it again.")
    return np.concatenate(blocks, axis=1)


def _frames(container: "av.container.InputContainer", stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """Voice recorders pad an MP3 to a whole block, so what follows its last frame need not be sound."""
    damage = False
    for packet in container.demux(stream):
        try:
            frames = stream.decode(packet)
        except av.InvalidDataError:
            if container.format.name != "mp3":
                raise
            damage = True
            continue
        if frames and damage:
            raise AudioError("a part of the recording is damaged. Copy or record it again.")
        yield from frames


@contextmanager
def _resampler() -> Iterator[av.AudioResampler]:
    """PyAV's filter graph is a cycle of references. Unbroken, it keeps its buffers until a rare full collection."""
    resampler = av.AudioResampler("fltp", rate=SAMPLE_RATE, threads=1)
    try:
        yield resampler
    finally:
        graphs = [part for part in gc.get_referents(resampler) if isinstance(part, av.filter.Graph)]
        for filters in gc.get_referents(*graphs):
            if isinstance(filters, dict | list):
                filters.clear()


def _resampled(frames: Iterator[av.AudioFrame], resampler: av.AudioResampler) -> Iterator[tuple[float, Samples]]:
    """The first frame's time, with each block of about four seconds. Codecs' frames are too small to convert singly."""
    queue, time = av.AudioFifo(), None
    for frame in frames:
        if time is None:
            time, block_size = frame.time or 0.0, 4 * frame.sample_rate
            if frame.layout.nb_channels > MAX_CHANNELS or not 4000 <= frame.sample_rate <= 384_000:
                raise AudioError(f"recordings need 4 to 384 kHz, and at most {MAX_CHANNELS} channels. Convert it.")
        frame.pts = None
        queue.write(frame)
        if queue.samples >= block_size:
            yield from ((time, _planes(block)) for block in resampler.resample(queue.read()))
    if time is not None:
        rest = resampler.resample(queue.read()) if queue.samples else []
        yield from ((time, _planes(block)) for block in [*rest, *resampler.resample(None)])


def _planes(frame: av.AudioFrame) -> Samples:
    return np.asarray(frame.to_ndarray(), dtype=np.float32)


def _mono(channels: Samples) -> Samples:
    """The mean of the channels, or the loudest one where the others are silent or would cancel it."""
    if not np.isfinite(channels).all():
        raise AudioError("some samples are not numbers. Export the recording again.")
    if len(channels) == 1:
        return channels[0]
    mean, spread = channels.mean(axis=0), channels.std(axis=1, dtype=np.float64)
    return mean if mean.std(dtype=np.float64) > 0.75 * spread.max() else channels[spread.argmax()].copy()


def _levelled(samples: Samples) -> Samples:
    """Bring very quiet speech up and overloud floats down. Steady noise stays as it is, lest it be taken for speech."""
    peak = float(np.abs(samples).max(initial=0))
    if peak > 1:
        return samples / np.float32(peak)
    if 1e-4 < peak < _QUIET_PEAK and len(samples) >= 1600:
        loudness = samples[: len(samples) // 320 * 320].reshape(-1, 320).std(axis=1)
        pauses, speech = np.quantile(loudness, [0.1, 0.95])
        if speech > 3 * pauses:
            return samples * np.float32(_QUIET_PEAK / peak)
    return samples
