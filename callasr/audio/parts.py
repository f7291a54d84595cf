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
_FIRST_OGG_PAGE = re.compile(rb"OggS\x00\x02\x00{8}")
_LONGEST_FIRST_PAGE = 256  # bytes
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
    joins = []
    if start == b"OggS":
        joins = _ogg_joins(file)
    elif start.startswith((b"ID3", b"\xff")):
        joins = _mp3_joins(file)
    return [Part(Window(file, *span)) for span in pairwise([0, *joins, file.size])]


def _find_chunk(file: Window, name: bytes, order: str) -> tuple[int, int]:
    """Where the content of a WAV's chunk starts and ends. A missing one is empty, at the file's end."""
    position = 12
    while len(header := file.at(position, 8)) == 8 and any(header):
        found, size = struct.unpack(f"{order}4sI", header)
        if found == name:
            return position + 8, position + 8 + size
        position += 8 + size + size % 2
    return file.size, file.size


def is_uncounted_sound(file: Window, end: int) -> bool:
    """Whether samples go on after their stated end, as when a recorder is stopped between updates of its header."""
    if file.size - end < 256:
        return False
    for position in (end, end + 1):  # chunks are padded to an even length
        header = file.at(position, 24)
        sizes = struct.unpack(">4xI16x", header) + struct.unpack("<4xI8xQ", header)  # the last is W64's
        is_chunk = _CHUNK_NAME.match(header) and position + min(sizes) <= file.size
        if is_chunk or header.startswith((b"ID3", b"TAG", b"APETAGEX", b"RIFF")):
            return False
    return any(file.at(position, 4096).strip(b"\0") for position in range(end, file.size, 4096))


def _wavs(file: Window) -> Iterator[Part]:
    """Several, where they were joined as files."""
    start = 0
    while True:
        end = start + 8 + int.from_bytes(file.at(start + 4, 4), "little")
        is_last = file.at(end, 4) != b"RIFF"
        wav = Window(file, start, None if is_last else end)
        uncounted = is_uncounted_sound(wav, _find_chunk(wav, b"data", "<")[1])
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
    if not 0 < end - start < PLACEHOLDER_SIZE or is_uncounted_sound(file, end):
        end = file.size
    return Part(Window(file, start, end), samples, {"sample_rate": str(rate), "ch_layout": f"{channels}C"})


def _mp3_joins(file: Window) -> list[int]:
    """Where a further MP3 starts, with its tag. A tag's picture would otherwise be decoded as sound."""
    tags: list[list[int]] = []
    for start, tag in _matches(file, _ID3_TAG):
        end = start + len(tag[0]) + sum(byte << shift for byte, shift in zip(tag[1], (21, 14, 7, 0), strict=True))
        if tags and start - tags[-1][1] < _SHORTEST_MP3:
            tags[-1][1] = end
        else:
            tags.append([start, end])
    return [start for start, end in tags if start and file.size - end >= _SHORTEST_MP3]


def _ogg_joins(file: Window) -> list[int]:
    """Where a further Ogg file starts. The first pages of one file's tracks stand together."""
    starts = [start for start, _ in _matches(file, _FIRST_OGG_PAGE)]
    return [start for before, start in pairwise(starts) if start - before > _LONGEST_FIRST_PAGE]


def _matches(file: Window, pattern: re.Pattern[bytes]) -> Iterator[tuple[int, re.Match[bytes]]]:
    for position in range(0, file.size, _SCANNED_AT_ONCE):
        for match in pattern.finditer(file.at(position, _SCANNED_AT_ONCE + 32)):
            if match.start() < _SCANNED_AT_ONCE:
                yield position + match.start(), match
