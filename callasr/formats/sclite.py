"""The transcripts that NIST's sclite scores: trn, with an id after each line's words, and STM, with timed segments."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.ctm import Channel
from callasr.formats.keyed import KeyedTable, repeated_id
from callasr.records import Word

_TIME = r"(?:\d+\.?\d*|\.\d+)"
_LINES = {
    "ctm": re.compile(rf"\S+\s+\S+\s+{_TIME}\s+{_TIME}\s+\S+(?:\s+\S+){{0,3}}"),
    "stm": re.compile(rf"(\S+)\s+(\S+)\s+(\S+)\s+({_TIME})\s+({_TIME})(?:\s+<\S*>)?(?:\s+(.*))?"),
    "trn": re.compile(r"(.*)\(\s*([^\s()]+)(?: -?[\d.]+)?\s*\)"),  # Sphinx puts a score after the id
}
_NOT_SCORED = "ignore_time_segment_in_scoring"
_CHOICE = re.compile(r"\{([^{}]*/[^{}]*)\}|(?<!\S)\(([^\s()]+)\)(?!\S)")


@dataclass(frozen=True, slots=True)
class Segment:
    id: str
    channel: Channel
    speaker: str
    start: float
    end: float
    text: str | None  # None for a stretch that is not scored
    line: int


def _lines(text: str) -> Iterator[tuple[int, str]]:
    stripped = enumerate(map(str.strip, text.split("\n")), 1)
    return ((number, line) for number, line in stripped if line and not line.startswith(";;"))


def sclite_format(text: str, path: Path) -> str | None:
    """Which of ctm, stm and trn this is, by the file's name or else by its lines. None for anything else."""
    if (suffix := path.name.lower().rpartition(".")[2]) in _LINES:
        return suffix
    lines = [line for _, line in _lines(text[:20_000].rpartition("\n")[0] if len(text) > 20_000 else text)]
    kinds = [kind for kind, form in _LINES.items() if lines and all(map(form.fullmatch, lines))]
    if "trn" in kinds:
        ids = [line.rpartition("(")[2] for line in lines]
        if len(set(ids)) > 1 or any(map(str.isdigit, ids[0])):  # and not a mark such as "(laughs)"
            return "trn"
    if timed := [kind for kind in kinds if kind != "trn"]:
        # Kaldi text of spoken digits has neither decimal points nor labels.
        return timed[0] if any(re.search(r"\s\d*\.\d+\s|\d\s+<\S*,\S*>", line) for line in lines) else None
    return None


def parse_trn(text: str, path: Path) -> KeyedTable:
    table: KeyedTable = {}
    for number, line in _lines(text):
        if not (match := _LINES["trn"].fullmatch(line)):
            raise InputError("a trn line ends in its id, in brackets: two tickets (ann-1).", path, number)
        if match[2] in table:
            raise repeated_id(match[2], table[match[2]][0], path, number)
        table[match[2]] = number, re.sub(r"</?s>", "", match[1]).strip()
    return table


def trn_speakers(ids: Iterable[str]) -> dict[str, str]:
    """An id starts with its speaker, up to a hyphen or an underscore."""
    return {name: match[1] for name in ids if (match := re.match(r"([^-_]+)[-_]", name))}


def parse_stm(text: str, path: Path) -> list[Segment]:
    segments: dict[str, Segment] = {}
    for number, line in _lines(text):
        if not (match := _LINES["stm"].fullmatch(line)) or float(match[4]) > float(match[5]):
            raise InputError("an STM line is written: recording channel speaker start end words.", path, number)
        recording, channel, speaker, start, end, words = match.groups("")
        if (name := f"{recording}-{channel}-{speaker}-{start}") in segments:
            raise repeated_id(name, segments[name].line, path, number)
        scored = None if words.lower() == _NOT_SCORED else words
        segments[name] = Segment(name, (recording, channel), speaker, float(start), float(end), scored, number)
    return list(segments.values())


def _loosely(channel: Channel) -> Channel:
    """Kaldi numbers the channels that an STM calls A and B."""
    recording, name = map(str.lower, channel)
    return recording, {"1": "a", "2": "b"}.get(name, name)


def words_by_segment(segments: Sequence[Segment], ctm: Mapping[Channel, list[Word]]) -> dict[str, list[Word]]:
    """As in sclite, a word goes to the first segment that ends after its middle, or else to the last.

    A channel without segments keeps its words, under a name of its own.
    """
    in_channel = defaultdict(list)
    for segment in sorted(segments, key=lambda segment: segment.start):
        in_channel[_loosely(segment.channel)].append(segment)
    found: dict[str, list[Word]] = {}
    for channel, words in ctm.items():
        if not (own := in_channel.get(_loosely(channel))):
            found["-".join(channel)] = words
            continue
        found |= {segment.id: [] for segment in own if segment.text is not None}
        ends = list(accumulate((segment.end for segment in own[:-1]), max))
        for word in words:
            segment = own[bisect_right(ends, ((word.start or 0) + (word.end or 0)) / 2)]
            if segment.text is not None:
                found[segment.id].append(word)
    return found


def choices(text: str) -> list[list[str]]:
    """A reference as stretches, each with its wordings. "{ a / the / @ }" has three, and "(uh)" may be left out."""
    stretches, position = [], 0
    for match in _CHOICE.finditer(text):
        wordings = match[1].split("/") if match[1] else [match[2], ""]
        stretches += [[text[position : match.start()]], ["" if words.strip() == "@" else words for words in wordings]]
        position = match.end()
    return [*stretches, [text[position:]]]
