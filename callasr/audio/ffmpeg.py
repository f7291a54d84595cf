"""Decoding and resampling through PyAV, with the checks that FFmpeg leaves out."""

import gc
import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import av
import numpy as np

from callasr.audio.samples import SAMPLE_RATE, Samples
from callasr.errors import AudioError

MAX_CHANNELS = 8

# Playlists are left out: they would make FFmpeg open other files and addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,matroska,aac,aiff,au,caf,amr,asf,nistsphere"
# Where a header gives the file's size, by its first bytes: WAV, RF64, W64, AIFF and AU.
_SIZE_FIELDS = {b"RIFF": "<4xI", b"RF64": "<20xQ", b"riff": "<16xQ", b"FORM": ">4xI", b".snd": ">8xI"}
_PLACEHOLDER_SIZE = 0x7F000000  # programs that stream a recording declare 2 or 4 GB


def read_channels(file: BinaryIO, start: float, end: float | None, max_seconds: float) -> Samples:
    """One row of samples for each channel, from `start` to `end` in seconds."""
    _check_size(file)
    try:
        return _decode(file, start, end, max_seconds)
    except (av.FFmpegError, ValueError):
        raise AudioError(
            "this is not a recording, or it is damaged. Use WAV, FLAC, MP3, Ogg, Opus, M4A or WebM."
        ) from None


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
