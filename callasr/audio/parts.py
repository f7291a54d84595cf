"""A file as the parts that FFmpeg reads rightly. It would misread joined files, and WAVs of two kinds."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter

from callasr.audio.truncation import MP3_LENGTH_FRAME, PLACEHOLDER_SIZE
from callasr.audio.window import Window
from callasr.errors import AudioError

_CHUNK_NAME = re.compile(rb"[A-Za-z0-9_(][A-Za-z0-9_() ]{3}")
_TAG = re.compile(  # the header of either kind, with the size of what follows it
    rb"ID3[\x02-\x04]\x00[\x00\x10\x20\x40\x80\xc0](?P<id3>[\x00-\x7f]{4})|APETAGEX.{4}(?P<ape>.{4}).{7}\xa0.{8}",
    re.DOTALL,
)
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
    spans = []
    if start == b"OggS":
        spans = list(pairwise([0, *_ogg_joins(file), file.size]))
    elif start.startswith((b"ID3", b"\xff")):
        spans = list(_mp3_spans(file))
    return [Part(Window(file, *span)) for span in spans] or [Part(file)]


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


def _mp3_spans(file: Window) -> Iterator[tuple[int, int]]:
    """Each file's sound, from its length frame or else its ID3 tag. Elsewhere a tag's picture is taken for sound."""
    start = sound = 0
    for position, tag in sorted([*_matches(file, _TAG), *_matches(file, MP3_LENGTH_FRAME)], key=itemgetter(0)):
        if position < sound:  # within the last tag
            continue
        if position - sound >= _SHORTEST_MP3:
            yield start, position
        if tag.re is MP3_LENGTH_FRAME:
            start = sound = position
        elif tag["id3"]:
            size = sum(byte << shift for byte, shift in zip(tag["id3"], (21, 14, 7, 0), strict=True))
            start, sound = position, position + len(tag[0]) + size
        else:
            start = sound = position + len(tag[0]) + int.from_bytes(tag["ape"], "little")
    if file.size - sound >= _SHORTEST_MP3:
        yield start, file.size


def _ogg_joins(file: Window) -> list[int]:
    """Where a further Ogg file starts. The first pages of one file's tracks stand together."""
    starts = [start for start, _ in _matches(file, _FIRST_OGG_PAGE)]
    return [start for before, start in pairwise(starts) if start - before > _LONGEST_FIRST_PAGE]


def _matches(file: Window, pattern: re.Pattern[bytes]) -> Iterator[tuple[int, re.Match[bytes]]]:
    for position in range(0, file.size, _SCANNED_AT_ONCE):
        for match in pattern.finditer(file.at(position, _SCANNED_AT_ONCE + 64)):
            if match.start() < _SCANNED_AT_ONCE:
                yield position + match.start(), match
