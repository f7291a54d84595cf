"""A file as the parts that FFmpeg reads rightly. It would misread joined files, and WAVs of two kinds."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from callasr.audio.truncation import PLACEHOLDER_SIZE
from callasr.audio.window import Window
from callasr.errors import AudioError

_CHUNK_NAME = re.compile(rb"[A-Za-z0-9_(][A-Za-z0-9_() ]{3}")
_ID3_TAG = re.compile(rb"ID3[\x02-\x04]\x00[\x00\x10\x20\x40\x80\xc0]([\x00-\x7f]{4})")
_SHORTEST_MP3 = 256  # bytes; what is left over after a tag may be another tag
_SCANNED_AT_ONCE = 1 << 20
_BIG_ENDIAN_SAMPLES = {  # by a WAV's format tag and bits
    **{(1, bits): f"s{bits}be" for bits in (16, 24, 32)},
    **{(3, bits): f"f{bits}be" for bits in (32, 64)},
    **{(1, 8): "u8", (6, 8): "alaw", (7, 8): "mulaw"},
}


@dataclass(frozen=True)
class Part:
    file: Window
    format: str | None = None  # FFmpeg's name for bare samples; otherwise the content tells
    options: dict[str, str] = field(default_factory=dict)


def parts_of(file: Window) -> list[Part]:
    start = file.at(0, 4)
    if start == b"RIFX":
        return [_big_endian_wav(file)]
    if start == b"RIFF":
        return list(_wavs(file))
    if start == b"FORM" and _is_uncounted_sound(file, _find_chunk(file, b"SSND", ">")[1], ">"):
        raise AudioError("the file holds more sound than its header says. Export the recording again, as WAV.")
    if start.startswith((b"ID3", b"\xff")):
        return [Part(Window(file, *span)) for span in pairwise([0, *_joins(file), file.size])]
    return [Part(file)]


def _find_chunk(file: Window, name: bytes, order: str) -> tuple[int, int]:
    """Where the content of a WAV's or an AIFF's chunk starts and ends. A missing one is empty, at the file's end."""
    position = 12
    while len(header := file.at(position, 8)) == 8 and any(header):
        found, size = struct.unpack(f"{order}4sI", header)
        if found == name:
            return position + 8, position + 8 + size
        position += 8 + size + size % 2
    return file.size, file.size


def _is_uncounted_sound(file: Window, end: int, order: str) -> bool:
    """Whether samples go on after their stated end, as when a recorder is stopped between updates of its header."""
    if file.size - end < 256:
        return False
    for position in (end, end + 1):  # chunks are padded to an even length
        name, size = struct.unpack(f"{order}4sI", file.at(position, 8))
        is_chunk = _CHUNK_NAME.fullmatch(name) and position + size <= file.size
        if is_chunk or file.at(position, 8).startswith((b"ID3", b"TAG", b"APETAGEX", b"RIFF")):
            return False
    return any(file.at(position, 4096).strip(b"\0") for position in range(end, file.size, 4096))


def _wavs(file: Window) -> Iterator[Part]:
    """Several, where they were joined as files."""
    start = 0
    while True:
        end = start + 8 + int.from_bytes(file.at(start + 4, 4), "little")
        is_last = file.at(end, 4) != b"RIFF"
        wav = Window(file, start, None if is_last else end)
        uncounted = _is_uncounted_sound(wav, _find_chunk(wav, b"data", "<")[1], "<")
        yield Part(wav, options={"ignore_length": "1"} if uncounted else {})
        if is_last:
            return
        start = end


def _big_endian_wav(file: Window) -> Part:
    """FFmpeg takes its samples for little-endian ones, which makes noise of them."""
    description = file.at(_find_chunk(file, b"fmt ", ">")[0], 26).ljust(26, b"\0")
    tag, channels, rate, bits, extended_tag = struct.unpack(">HHI6xH8xH", description)
    if not (samples := _BIG_ENDIAN_SAMPLES.get((extended_tag if tag == 0xFFFE else tag, bits))):
        raise AudioError("this big-endian WAV is compressed or damaged. Export the recording again, as plain WAV.")
    start, end = _find_chunk(file, b"data", ">")
    if not 0 < end - start < PLACEHOLDER_SIZE or _is_uncounted_sound(file, end, ">"):
        end = file.size
    return Part(Window(file, start, end), samples, {"sample_rate": str(rate), "ch_layout": f"{channels}C"})


def _joins(file: Window) -> list[int]:
    """Where a further MP3 starts, with its tag. A tag's picture would otherwise be decoded as sound."""
    tags: list[list[int]] = []
    for start, end in _id3_tags(file):
        if tags and start - tags[-1][1] < _SHORTEST_MP3:
            tags[-1][1] = end
        else:
            tags.append([start, end])
    return [start for start, end in tags if start and file.size - end >= _SHORTEST_MP3]


def _id3_tags(file: Window) -> Iterator[tuple[int, int]]:
    for position in range(0, file.size, _SCANNED_AT_ONCE):
        for tag in _ID3_TAG.finditer(file.at(position, _SCANNED_AT_ONCE + 9)):
            size = sum(byte << shift for byte, shift in zip(tag[1], (21, 14, 7, 0), strict=True))
            yield position + tag.start(), position + tag.end() + size
