"""Any recogniser's output, and reference transcripts. Both come as sheets or as Kaldi text."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.ctm import read_ctm
from callasr.formats.keyed import KeyedTable, from_kaldi_key, parse_keyed, read_keyed
from callasr.formats.nbest import Spelling, answer_text, check_length, respelt, sheet_hypotheses, sheet_texts
from callasr.formats.sheet import Sheet, find_header, is_workbook, text_sheet, workbook_sheet
from callasr.formats.speakers import sheet_speakers
from callasr.formats.textfile import decode_text, read_bytes
from callasr.records import Hypothesis, NBest
from callasr.text.normalise import normalise

_RANKED = re.compile(r".+-[1-9][0-9]{0,5}")


def is_decode_output(path: Path) -> bool:
    """Whether this is a folder that `callasr decode` wrote, or one of its files."""
    return ((path.parent if path.name in ("text", "ctm", "nbest.tsv") else path) / "nbest.tsv").is_file()


def _sheet_or_kaldi_text(path: Path, encoding: str | None) -> Sheet | KeyedTable:
    content = read_bytes(path)
    if is_workbook(content):
        return workbook_sheet(content, path)
    text = decode_text(content, path, encoding)
    if header := find_header(text):
        line, delimiter = header
        body = "".join(text.split("\n", line)[line:])
        sample = body[:10_000].split("\n")
        keyed_rows = sum(delimiter not in row and " " in row.strip() for row in sample)
        if sum(delimiter in row for row in sample) >= keyed_rows:
            return text_sheet(text, path)
        text = "\n" * line + body  # Kaldi text under a stray header
    return parse_keyed(text, path)


def read_recognitions(
    path: Path, *, ids: Collection[str] | None = None, encoding: str | None = None, spelling: Spelling = normalise
) -> dict[str, NBest]:
    """Read a sheet, Kaldi text, Kaldi n-best text, a CTM or a decode folder.

    Pass the `ids` that you expect, if you know them: only they can tell whether "a-1" is an id or the best of "a".
    """
    path = _output_file(path)
    if _is_ctm(path):
        return _ctm_hypotheses(path, encoding, spelling)
    table = _sheet_or_kaldi_text(path, encoding)
    if isinstance(table, Sheet):
        return {row["Id"]: nbest for row, nbest in sheet_hypotheses(table, spelling)}
    return {name: tuple(map(Hypothesis, texts)) for name, texts in _kaldi_texts(table, path, ids, spelling).items()}


def read_recognised_texts(
    path: Path, *, ids: Collection[str] | None = None, encoding: str | None = None, spelling: Spelling = normalise
) -> dict[str, tuple[str, ...]]:
    """As `read_recognitions`, but only the texts, which is quicker."""
    path = _output_file(path)
    if _is_ctm(path):
        return {name: (nbest[0].text,) for name, nbest in _ctm_hypotheses(path, encoding, spelling).items()}
    table = _sheet_or_kaldi_text(path, encoding)
    return sheet_texts(table, spelling) if isinstance(table, Sheet) else _kaldi_texts(table, path, ids, spelling)


def _output_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    return path / "nbest.tsv" if is_decode_output(path) else _text_of(path)


def _is_ctm(path: Path) -> bool:
    return path.name.lower().rpartition(".")[2] == "ctm"


def _ctm_hypotheses(path: Path, encoding: str | None, spelling: Spelling) -> dict[str, NBest]:
    return {name: (respelt(words, spelling),) for name, words in read_ctm(path, encoding=encoding).items()}


def _kaldi_texts(
    table: KeyedTable, path: Path, ids: Collection[str] | None, spelling: Spelling
) -> dict[str, tuple[str, ...]]:
    """Kaldi's n-best lists are keyed id-1, id-2. With plain ids, each list has one text."""
    texts = {key: spelling(check_length(text, path, line)) for key, (line, text) in table.items()}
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


def read_transcripts(path: Path, *, encoding: str | None = None) -> tuple[dict[str, str], dict[str, str]]:
    """The transcript of each id as written, and the speakers that are known, from Kaldi text, a data dir or a sheet."""
    path = _text_of(path) if path.is_dir() else path
    table = _sheet_or_kaldi_text(path, encoding)
    if isinstance(table, Sheet):
        table.require("Transcription")
        texts = {name: answer_text(row, "Transcription") for name, row in table.by_id().items()}
        return texts, sheet_speakers(table)
    speakers = {}
    if path.name == "text" and (utt2spk := path.with_name("utt2spk")).is_file():
        speakers = {key: from_kaldi_key(speaker) for key, (_, speaker) in read_keyed(utt2spk, encoding).items()}
    return {key: check_length(text, path, line) for key, (line, text) in table.items()}, speakers
