"""Decoding and resampling through PyAV, a few seconds at a time."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, groupby
from typing import Any

import av
import numpy as np

from callasr.audio.parts import Part, is_uncounted_sound, parts_of
from callasr.audio.samples import SAMPLE_RATE, Samples
from callasr.audio.truncation import cut_short, is_cut_short, is_partial_mp3_frame, stated_mp3_seconds
from callasr.audio.window import Window
from callasr.errors import AudioError

MAX_CHANNELS = 8

# Playlists are left out: they would make FFmpeg open other files and addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,matroska,aac,aiff,au,caf,amr,asf,nistsphere"
# Before version 19, PyAV refuses a file whose tags are not UTF-8 unless it is told otherwise.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.partition(".")[0]) < 19 else {}
_BLOCK_SECONDS = 4

_Timed = tuple[int, Samples]  # the number of a block's first sample in its file, and a row for each channel


def read_channels(file: Window, start: float, end: float | None, max_seconds: float) -> Iterator[Samples]:
    """Blocks with a row of samples for each channel, from `start` to `end` in seconds."""
    if not file.size:
        raise AudioError("the file is empty. Record it again.")
    parts = parts_of(file)
    if end is None and is_cut_short(file if len(parts) == 1 else parts[-1].file):
        raise cut_short()
    first, last = round(start * SAMPLE_RATE), None if end is None else round(end * SAMPLE_RATE)
    position = 0
    try:
        for part in parts:
            offset = position
            for number, block in _decoded(part, start if len(parts) == 1 else 0):
                number += offset
                position = number + block.shape[1]
                if (min(position, last or position) - first) / SAMPLE_RATE > max_seconds + 0.1:
                    raise AudioError(f"the recording is longer than {max_seconds:g} seconds. Shorten or split it.")
                wanted = block[:, max(first - number, 0) : None if last is None else max(last - number, 0)]
                if wanted.size:
                    yield wanted
                if last is not None and position >= last:
                    return
    except (av.FFmpegError, ValueError):
        message = "this is not a recording, or it is damaged. Use WAV, FLAC, MP3, Ogg, Opus, M4A or WebM."
        raise AudioError(message) from None
    if end is not None and end > position / SAMPLE_RATE + 0.5:  # the overshoot that Kaldi allows
        raise AudioError(f"the segment ends at {end:g} s, after the recording does. Correct `segments`.")


def _decoded(part: Part, start: float) -> Iterator[_Timed]:
    """The blocks from a little before `start`."""
    options = {"format_whitelist": part.format or _CONTAINERS, "probesize": "4096", **part.options}
    part.file.seek(0)
    with av.open(part.file, "r", part.format, container_options=options, **_ANY_TAGS) as container:
        stream = _sound_track(container)
        tick = float(stream.time_base or 1)
        origin = (stream.start_time or 0) * tick if container.format.name != "ogg" else 0.0
        if seeks := start > 1:  # to a whole second, early enough for the codec and the resampler to settle
            container.seek(round((origin + int(start - 0.5)) / tick), stream=stream)
        frames, position = _frames(container, stream, part.file), 0
        if (first := next(frames, None)) is not None:
            position = round(((first.time or 0.0) - origin) * SAMPLE_RATE) if seeks else 0
            for _, alike in groupby(chain([first], frames), lambda f: (f.sample_rate, f.layout, f.format.name)):
                for block in _resampled(alike):
                    yield position, block
                    position += block.shape[1]
        kind = container.format.name.partition(",")[0]
        stated = (
            (stream.duration or 0) * tick if kind in ("flac", "mov", "nistsphere") else stated_mp3_seconds(part.file)
        )
        if first is not None and stated > position / SAMPLE_RATE + 0.25:
            raise cut_short()


def _sound_track(container: "av.container.InputContainer") -> av.AudioStream:
    """The one that a player would play."""
    if not (tracks := [stream for stream in container.streams.audio if stream.codec_context is not None]):
        raise AudioError("the file has no sound track that can be read. Record it again.")
    return max(tracks, key=lambda stream: av.stream.Disposition.default in stream.disposition)


def _frames(container: "av.container.InputContainer", stream: av.AudioStream, file: Window) -> Iterator[av.AudioFrame]:
    kind, last, broken = container.format.name, None, None
    for packet in container.demux(stream):
        last = packet if packet.size else last
        try:
            frames = stream.decode(packet)
        except av.InvalidDataError:
            is_tag = kind == "mp3" and any(tag in bytes(packet) for tag in (b"TAG", b"ID3"))  # between joined files
            broken = broken if is_tag or broken is not None else packet
            continue
        if frames and packet.size and broken is not None:
            raise AudioError("a part of the recording is damaged. Copy or record it again.")
        yield from frames
    if last is None:
        return
    # Voice recorders pad an MP3 to a whole block, so what follows its last frame need not be sound.
    if is_partial_mp3_frame(bytes(last)) if kind == "mp3" else broken is last:
        raise cut_short()
    if broken is not None and kind != "mp3":
        raise AudioError("the end of the recording is damaged. Copy or record it again.")
    is_pcm = kind in ("wav", "w64", "aiff", "caf") and stream.codec_context.name.startswith("pcm")
    if is_pcm and is_uncounted_sound(file, (last.pos or file.size) + last.size):
        raise AudioError("the file holds more sound than its header says. Export the recording again, as plain WAV.")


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


def _resampled(frames: Iterable[av.AudioFrame]) -> Iterator[Samples]:
    """Frames of one rate and layout. They are too small to convert singly, so they are gathered first."""
    queue = av.AudioFifo()
    with _resampler() as resampler:
        for frame in frames:
            if frame.layout.nb_channels > MAX_CHANNELS or not 4000 <= frame.sample_rate <= 384_000:
                raise AudioError(f"recordings need 4 to 384 kHz, and at most {MAX_CHANNELS} channels. Convert it.")
            frame.pts = None
            queue.write(frame)
            if queue.samples >= _BLOCK_SECONDS * frame.sample_rate:
                yield from map(_planes, resampler.resample(queue.read()))
        rest = resampler.resample(queue.read()) if queue.samples else []
        yield from map(_planes, [*rest, *resampler.resample(None)])


def _planes(frame: av.AudioFrame) -> Samples:
    return np.asarray(frame.to_ndarray(), dtype=np.float32)
