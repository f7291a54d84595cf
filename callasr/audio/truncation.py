"""Whether a file shows that it was cut short.

FFmpeg passes over a missing end in silence, and half an answer would be judged as a wrong one.
"""

import re
import struct

from callasr.audio.window import Window
from callasr.errors import AudioError

PLACEHOLDER_SIZE = 0x7F000000  # programs that stream a recording declare 2 or 4 GB
# A first frame without sound, in which an encoder states the number of frames.
MP3_LENGTH_FRAME = re.compile(
    rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb].{4}\x00{7,32}(?:Xing|Info)\x00{3}[\x01-\x0f](?P<frames>.{4})", re.DOTALL
)

# Where a header gives the file's size, by its first bytes: WAV of either byte order, RF64, W64, AIFF and AU.
_SIZE_FIELDS = {b"RIFF": "<4xI", b"RIFX": ">4xI", b"RF64": "<20xQ", b"riff": "<16xQ", b"FORM": ">4xI", b".snd": ">8xI"}
_LONGEST_OGG_PAGE = 65307
_SEGMENT, _CLUSTER = b"\x18\x53\x80\x67", b"\x1f\x43\xb6\x75"
_MP3_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_LOW_RATE_MP3_KILOBITS = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


def cut_short() -> AudioError:
    return AudioError("the recording is cut short: the end of its file is missing. Copy, send or record it again.")


def is_cut_short(file: Window) -> bool:
    header = file.at(0, 32).ljust(32, b"\0")
    if field := _SIZE_FIELDS.get(header[:4]):
        return file.size + 64 < struct.unpack_from(field, header)[0] < PLACEHOLDER_SIZE  # some count the header twice
    if header.startswith(b"OggS"):
        closed, spare_bytes = _last_ogg_page(file)
        return spare_bytes < 0 or (0 < spare_bytes < 5 and not closed)
    if header.startswith(b"\x1a\x45\xdf\xa3"):
        return _matroska_is_cut(file)
    if header.startswith(b"caff"):
        return _caf_is_cut(file)
    return header[4:8] == b"ftyp" and _mp4_is_cut(file)


def lacks_end_mark(file: Window) -> bool:
    """An Ogg file that was cut between two pages lacks it, but so do the whole files of some messaging apps."""
    return file.at(0, 4) == b"OggS" and not _last_ogg_page(file)[0]


def _last_ogg_page(file: Window) -> tuple[bool, int]:
    """Whether it is marked as the last, and how many bytes follow its end."""
    tail = file.at(max(file.size - _LONGEST_OGG_PAGE, 0), _LONGEST_OGG_PAGE)
    page = tail[max(tail.rfind(b"OggS\0"), 0) :]
    if len(page) < 27 or not page.startswith(b"OggS"):
        return False, len(page) - 27
    return bool(page[5] & 4), len(page) - 27 - page[26] - sum(page[27 : 27 + page[26]])


def _matroska_is_cut(file: Window) -> bool:
    """An element is an id, a size and its content. Browsers leave the sizes of the outer ones open."""
    position = 0
    while len(header := file.at(position, 12)) > 1:
        id_length = 9 - header[0].bit_length()
        size_length = 9 - int.from_bytes(header[id_length : id_length + 1]).bit_length()
        if id_length > 4 or size_length > 8:  # no element: what follows is for FFmpeg to judge
            return False
        unknown = (1 << 7 * size_length) - 1
        size = int.from_bytes(header[id_length : id_length + size_length]) & unknown
        is_open = header[:4] in (_SEGMENT, _CLUSTER) and size in (0, unknown)
        position += id_length + size_length + (0 if is_open else size)
        if header[:4] == _SEGMENT and not is_open:
            break
    return position > file.size


def _mp4_is_cut(file: Window) -> bool:
    position, kind = 0, b""
    while len(header := file.at(position, 16)) >= 8:
        size, kind = struct.unpack_from(">I4s", header)
        size = int.from_bytes(header[8:]) if size == 1 else size
        if size < 8:  # it runs to the end of the file
            return False
        position += size
    return kind == b"moof" or (position > file.size and kind in (b"mdat", b"moov"))


def _caf_is_cut(file: Window) -> bool:
    position = 8
    while len(header := file.at(position, 12)) == 12:
        kind, size = struct.unpack(">4sq", header)
        position += 12 + size
        if size < 0 or kind == b"data":
            break
    return position > file.size


def stated_mp3_seconds(file: Window) -> float:
    """0 if the file does not say. FFmpeg then guesses, as it also does for a padded file."""
    if not ((found := MP3_LENGTH_FRAME.match(file.at(0, 64))) and (frame := _mp3_frame(found[0]))):
        return 0
    return (int.from_bytes(found["frames"]) - 3) * frame[0]  # less the encoder's delay and padding


def is_partial_mp3_frame(frame: bytes) -> bool:
    """An MP3 need not state its length, but each of its frames does."""
    if len(frame) < 2 or frame[0] != 0xFF or frame[1] & 0xE6 != 0xE2:
        return False
    return len(frame) < 4 or len(frame) < (_mp3_frame(frame) or (0, 0))[1]


def _mp3_frame(header: bytes) -> tuple[float, int] | None:
    """A frame's seconds and bytes."""
    version, bit_rate, rate = header[1] >> 3 & 3, header[2] >> 4, header[2] >> 2 & 3
    if version == 1 or bit_rate in (0, 15) or rate == 3:
        return None
    samples, kilobits = (1152, _MP3_KILOBITS) if version == 3 else (576, _LOW_RATE_MP3_KILOBITS)
    hertz = (44100, 48000, 32000)[rate] >> (2, 0, 1, 0)[version]
    return samples / hertz, samples * kilobits[bit_rate - 1] * 125 // hertz
