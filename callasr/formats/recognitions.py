"""Any recogniser's output, and reference transcripts: sheets, Kaldi text, and sclite's trn, STM and CTM."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.ctm import Channel, parse_ctm, words_by_id
from callasr.formats.keyed import KeyedTable, from_kaldi_key, parse_keyed, read_keyed
from callasr.formats.nbest import (
    Spelling,
    check_length,
    check_transcript,
    respelt,
    sheet_hypotheses,
    sheet_texts,
    transcript_text,
)
from callasr.formats.sclite import Segment, parse_stm, parse_trn, sclite_format, trn_speakers, words_by_segment
from callasr.formats.sheet import Sheet, find_header, is_workbook, text_sheet, workbook_sheet
from callasr.formats.speakers import sheet_speakers
from callasr.formats.textfile import decode_text, read_bytes
from callasr.records import Hypothesis, NBest, Word
from callasr.text.normalise import normalise

_RANKED = re.compile(r".+-[1-9][0-9]{0,5}")


def is_decode_output(path: Path) -> bool:
    """Whether this is a folder that `callasr decode` wrote, or one of its files."""
    return ((path.parent if path.name in ("text", "ctm", "nbest.tsv") else path) / "nbest.tsv").is_file()


@dataclass(frozen=True)
class References:
    """The transcript of each id as written, and the speakers that are known."""

    texts: dict[str, str]
    speakers: dict[str, str] = field(default_factory=dict)
    segments: Sequence[Segment] = ()  # of an STM
    has_choices: bool = False  # whether brackets mean what they do to sclite


@dataclass(frozen=True)
class _Ctm:
    words: dict[Channel, list[Word]]


@dataclass(frozen=True)
class _Lines:
    table: KeyedTable
    format: str | None = None  # "trn", "stm", or None for Kaldi text
    segments: Sequence[Segment] = ()


def _read(path: Path, encoding: str | None) -> Sheet | _Ctm | _Lines:
    content = read_bytes(path)
    if is_workbook(content):
        return workbook_sheet(content, path)
    text = decode_text(content, path, encoding)
    match sclite_format(text, path):
        case "ctm":
            return _Ctm(parse_ctm(text, path))
        case "trn":
            return _Lines(parse_trn(text, path), "trn")
        case "stm":
            segments = parse_stm(text, path)
            return _Lines({s.id: (s.line, s.text) for s in segments if s.text is not None}, "stm", segments)
    if header := find_header(text):
        line, delimiter = header
        body = "".join(text.split("\n", line)[line:])
        sample = body[:10_000].split("\n")
        keyed_rows = sum(delimiter not in row and " " in row.strip() for row in sample)
        if sum(delimiter in row for row in sample) >= keyed_rows:
            return text_sheet(text, path)
        text = "\n" * line + body  # Kaldi text under a stray header
    return _Lines(parse_keyed(text, path))


def read_recognitions(
    path: Path, *, ids: Collection[str] | None = None, encoding: str | None = None, spelling: Spelling = normalise
) -> dict[str, NBest]:
    """Read a sheet, Kaldi text, Kaldi n-best text, trn, a CTM or a decode folder.

    Pass the `ids` that you expect, if you know them: only they can tell whether "a-1" is an id or the best of "a".
    """
    path = _output_file(path)
    read = _read(path, encoding)
    if isinstance(read, Sheet):
        return {row["Id"]: nbest for row, nbest in sheet_hypotheses(read, spelling)}
    if isinstance(read, _Ctm):
        return {name: (respelt(words, spelling),) for name, words in words_by_id(read.words, ids or ()).items()}
    lists = _ranked(_texts(read.table, path, check_length), ids)
    return {name: tuple(Hypothesis(spelling(raw), raw=raw) for raw in texts) for name, texts in lists.items()}


def read_recognised_texts(
    path: Path,
    *,
    ids: Collection[str] | None = None,
    encoding: str | None = None,
    spelling: Spelling = normalise,
    segments: Sequence[Segment] = (),
) -> dict[str, tuple[str, ...]]:
    """As `read_recognitions`, but only the texts, which is quicker. A CTM's words are shared among any `segments`."""
    if segments and (path / "ctm").is_file():
        path = path / "ctm"
    path = _output_file(path)
    read = _read(path, encoding)
    if isinstance(read, Sheet):
        return sheet_texts(read, spelling)
    if isinstance(read, _Ctm):
        found = words_by_segment(segments, read.words) if segments else words_by_id(read.words, ids or ())
        return {name: (spelling(_joined(words, path)),) for name, words in found.items()}
    return _ranked({key: spelling(text) for key, text in _texts(read.table, path).items()}, ids)


def _output_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    return path / "nbest.tsv" if is_decode_output(path) else _text_of(path)


def _joined(words: Sequence[Word], path: Path) -> str:
    return check_transcript(" ".join(word.text for word in words), path, None)


def _texts(table: KeyedTable, path: Path, check: Callable[[str, Path, int], str] = check_transcript) -> dict[str, str]:
    return {key: check(text, path, line) for key, (line, text) in table.items()}


def _ranked(texts: dict[str, str], ids: Collection[str] | None) -> dict[str, tuple[str, ...]]:
    """Kaldi's n-best lists are keyed id-1, id-2. With plain ids, each list has one text."""
    if all(map(_RANKED.fullmatch, texts)):
        groups: dict[str, dict[int, str]] = defaultdict(dict)
        for key, text in texts.items():
            name, _, rank = key.rpartition("-")
            groups[name][int(rank)] = text
        if ids is None:
            ranked = len(groups) > 1 and all(max(ranks) == len(ranks) for ranks in groups.values())
        else:
            ranked = len(groups.keys() & ids) > len(texts.keys() & ids)
        if ranked:
            return {name: tuple(ranks[rank] for rank in sorted(ranks)) for name, ranks in groups.items()}
    return {key: (text,) for key, text in texts.items()}


def _text_of(folder: Path) -> Path:
    if not (folder / "text").is_file():
        raise InputError("the folder has no file called text. Name a data dir, a decode folder or a file.", folder)
    return folder / "text"


def read_references(path: Path, *, encoding: str | None = None) -> References:
    """From Kaldi text, a data dir, a sheet, trn, an STM or a CTM. A sheet's empty cell means that nothing is known."""
    path = _text_of(path) if path.is_dir() else path
    read = _read(path, encoding)
    if isinstance(read, Sheet):
        read.require("Transcription")
        texts = {name: transcript_text(row, "Transcription") for name, row in read.first_rows().items()}
        return References({name: text for name, text in texts.items() if text}, sheet_speakers(read))
    if isinstance(read, _Ctm):
        return References({name: _joined(words, path) for name, words in words_by_id(read.words).items()})
    speakers = trn_speakers(read.table) if read.format == "trn" else {s.id: s.speaker for s in read.segments}
    if path.name == "text" and (utt2spk := path.with_name("utt2spk")).is_file():
        speakers = {key: from_kaldi_key(speaker) for key, (_, speaker) in read_keyed(utt2spk, encoding).items()}
    return References(_texts(read.table, path), speakers, read.segments, has_choices=read.format is not None)


def read_transcripts(path: Path, *, encoding: str | None = None) -> tuple[dict[str, str], dict[str, str]]:
    """The references' texts and speakers."""
    references = read_references(path, encoding=encoding)
    return references.texts, references.speakers
