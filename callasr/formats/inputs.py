"""The recordings that a command's INPUT names: a folder, a Kaldi data dir, one recording or a sheet."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.answers import row_prompt
from callasr.formats.datadir import check_span, is_data_dir, read_data_dir
from callasr.formats.nbest import transcript_text
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.formats.sheet import Row, Sheet, read_sheet
from callasr.formats.speakers import sheet_speakers, speakers_of_files
from callasr.records import Utterance
from callasr.text.normalise import normalise

AUDIO_SUFFIXES = {
    *(".wav", ".wave", ".w64", ".flac", ".aif", ".aiff", ".aifc", ".au", ".caf", ".sph"),
    *(".mp3", ".mpga", ".aac", ".amr", ".wma", ".wmv"),
    *(".ogg", ".oga", ".ogv", ".ogx", ".opus", ".webm", ".weba", ".mka", ".mkv"),
    *(".m4a", ".m4b", ".m4v", ".mp4", ".mov", ".qta", ".3gp", ".3gpp", ".3ga", ".3g2"),
}
_SHEET_SUFFIXES = {".tsv", ".csv", ".txt", ".tab", ".xlsx", ".xlsm", ".xls", ".ods"}
_AUDIO_MAGIC = (b"RIFF", b"fLaC", b"OggS", b"ID3", b"\x1a\x45\xdf\xa3")


def is_sheet(path: Path) -> bool:
    """Whether INPUT is a sheet, and not a folder or a recording."""
    if path.is_dir() or path.suffix.lower() in AUDIO_SUFFIXES:
        return False
    if path.suffix.lower() in _SHEET_SUFFIXES or not path.is_file():
        return True
    with path.open("rb") as file:
        start = file.read(8)
    return not (start.startswith(_AUDIO_MAGIC) or start[4:] == b"ftyp")


def read_utterances(
    path: Path,
    *,
    audio_dir: Path | None = None,
    encoding: str | None = None,
    allow_commands: bool = False,
    on_problem: OnProblem = stop,
) -> list[Utterance]:
    """List the recordings, in a sheet's or data dir's order, or sorted by id. None is opened yet."""
    if not path.exists():
        raise InputError("there is no such file or folder. Check its path.", path)
    if is_data_dir(path):
        return read_data_dir(path, encoding=encoding, allow_commands=allow_commands, on_problem=on_problem)
    if path.is_dir():
        return _folder_utterances(path, on_problem)
    if is_sheet(path):
        return sheet_utterances(read_sheet(path, encoding=encoding, on_problem=on_problem), audio_dir, on_problem)
    return [Utterance(_id_of(Path(path.name)), path.absolute())]


def _id_of(relative: Path) -> str:
    """macOS keeps accents apart from their letters, and old archives have names that are not UTF-8."""
    name = os.fsencode(relative.with_suffix("").as_posix()).decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", name).strip() or relative.name.strip()


def _audio_files(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link that leads back up
        return
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name == "__MACOSX":
            continue
        if entry.is_dir():
            yield from _audio_files(entry, above | {real})
        elif entry.suffix.lower() in AUDIO_SUFFIXES:
            yield entry


def _folder_utterances(folder: Path, on_problem: OnProblem) -> list[Utterance]:
    files: dict[str, Path] = {}
    for file in _audio_files(folder):
        name = _id_of(file.relative_to(folder))
        if files.setdefault(name, file) != file:
            message = f"{files[name].name} beside it has the same id, {quoted(name)}. Rename or remove one."
            on_problem(InputError(message, file))
    if not files:
        raise InputError("the folder has no recordings. They end in .wav, .flac, .mp3, .opus, .m4a or .webm.", folder)
    speakers = speakers_of_files({name: name for name in files})
    return [Utterance(name, files[name].absolute(), speaker=speakers.get(name)) for name in sorted(files)]


class _Finder:
    """Finds a Wavfile that was typed on another system: with backslashes, in another case, or without its extension."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._listings: dict[Path, dict[str, list[Path]]] = {}

    def find(self, name: str) -> Path:
        if os.path.exists(typed := self._folder / name):  # noqa: PTH110  (Path.exists raises on overlong names)
            return typed
        path = self._folder
        for part in Path(name.replace("\\", "/")).parts:
            matches = [path / part] if os.path.exists(path / part) else self._listing(path).get(self._key(part), [])  # noqa: PTH110
            if len(matches) != 1:
                return typed
            path = matches[0]
        return path

    @staticmethod
    def _key(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    def _listing(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for entry in folder.iterdir() if folder.is_dir() else ():
                for name in {entry.name, entry.stem if entry.suffix.lower() in AUDIO_SUFFIXES else entry.name}:
                    listing.setdefault(self._key(name), []).append(entry)
        return self._listings[folder]


def sheet_utterances(sheet: Sheet, audio_dir: Path | None = None, on_problem: OnProblem = stop) -> list[Utterance]:
    """The recordings that the rows name. A row with a typed answer needs none."""
    sheet.require("Wavfile")
    rows = [row for row in sheet.first_rows().values() if row["Wavfile"] or not row["RecResult"]]
    if sheet.rows and not rows:
        raise InputError("no row has a Wavfile. Name the recordings in that column.", sheet.path, sheet.header_line)
    return row_utterances(sheet, rows, audio_dir, on_problem)


def untranscribed_utterances(sheet: Sheet, audio_dir: Path | None, on_problem: OnProblem = stop) -> list[Utterance]:
    """The recordings of the rows without text, which have to be decoded before they can be judged."""
    if not sheet.has("RecResult"):
        if not sheet.has("Wavfile"):
            sheet.require("RecResult", "Wavfile")
        return sheet_utterances(sheet, audio_dir, on_problem)
    written = {row["Id"] for row in sheet.rows if row["RecResult"]}
    recorded = [row for row in sheet.first_rows().values() if row["Wavfile"]]
    waiting = [row for row in recorded if row["Id"] not in written]
    if 0 < len(waiting) < len(recorded) and audio_dir is None:
        # A recogniser's output often travels without its recordings. An empty cell then means that it heard nothing.
        finder = _Finder(sheet.path.parent)
        if not any(os.path.exists(finder.find(row["Wavfile"])) for row in recorded):  # noqa: PTH110
            return []
    return row_utterances(sheet, waiting, audio_dir, on_problem) if waiting else []


def row_utterances(
    sheet: Sheet, rows: Iterable[Row], audio_dir: Path | None, on_problem: OnProblem = stop
) -> list[Utterance]:
    if audio_dir is not None and not audio_dir.is_dir():
        raise InputError("there is no such folder. Check --audio-dir.", audio_dir)
    finder, speakers = _Finder(audio_dir or sheet.path.parent), sheet_speakers(sheet)

    def utterance(row: Row) -> Utterance:
        if not row["Wavfile"]:
            raise row.error("the row has no Wavfile. Name its recording, or remove the row.")
        start, end = row.number("SegmentStart") or 0.0, row.number("SegmentEnd")
        check_span(start, end, row.path, row.line)
        text = normalise(transcript_text(row, "Transcription")) if row["Transcription"] else None
        audio = finder.find(row["Wavfile"])
        return Utterance(row["Id"], audio, start, end, speakers.get(row["Id"]), text, row_prompt(row) or None)

    utterances = []
    for row in rows:
        try:
            utterances.append(utterance(row))
        except InputError as problem:
            on_problem(problem)
    return utterances
