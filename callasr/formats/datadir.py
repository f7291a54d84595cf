"""Kaldi data dirs: wav.scp, and optionally text, utt2spk, spk2utt, segments and our own utt2prompt."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from callasr.errors import InputError
from callasr.files import file_of
from callasr.formats.keyed import KeyedTable, from_kaldi_key, kaldi_key, read_keyed, write_keyed
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.records import Utterance
from callasr.text.normalise import normalise

_LATEST = 1e7  # seconds

_Span = tuple[Path | str, float, float | None]


def is_data_dir(path: Path) -> bool:
    return (path / "wav.scp").is_file()


def read_data_dir(
    path: Path, *, encoding: str | None = None, allow_commands: bool = False, on_problem: OnProblem = stop
) -> list[Utterance]:
    """The utterances in the order of wav.scp or segments, once the files are seen to agree. No audio is opened."""
    if not is_data_dir(path):
        raise InputError("this is not a Kaldi data dir: it has no wav.scp. Name the folder that has.", path)

    def table(name: str) -> KeyedTable:
        return read_keyed(path / name, encoding, on_problem) if (path / name).exists() else {}

    listed = table("wav.scp")
    recordings = _recordings(path / "wav.scp", listed, allow_commands, on_problem)
    spans: dict[str, _Span] = {name: (audio, 0.0, None) for name, audio in recordings.items()}
    listing = "wav.scp"
    if (path / "segments").exists():
        listing, segments = "segments", table("segments")
        spans = _segments(path / "segments", segments, listed, recordings, on_problem)
        listed = segments
    if not listed:
        raise InputError("no recordings are listed. Add a line for each.", path / listing)

    def column(name: str, entries: KeyedTable, complete: bool = True) -> dict[str, str]:
        for key, (line, _) in entries.items():
            if key not in listed:
                on_problem(
                    InputError(f"{quoted(key)} is not in {listing}. Add it there, or remove it.", path / name, line)
                )
        for key, (line, _) in listed.items() if entries and complete else ():
            if key not in entries:
                on_problem(
                    InputError(f"{quoted(key)} is not in {name}. Add it there, or remove it.", path / listing, line)
                )
        return {key: value for key, (_, value) in entries.items()}

    texts, prompts = column("text", table("text")), column("utt2prompt", table("utt2prompt"), complete=False)
    speakers = {key: from_kaldi_key(speaker) for key, speaker in column("utt2spk", table("utt2spk")).items()}
    inverse = {
        from_kaldi_key(key): (line, speaker)
        for speaker, (line, keys) in table("spk2utt").items()
        for key in keys.split()
    }
    for key, speaker in column("spk2utt", inverse).items():
        if speakers.setdefault(key, speaker) != speaker:
            message = f"utt2spk gives {quoted(key)} another speaker. Correct one, or delete spk2utt."
            on_problem(InputError(message, path / "spk2utt", inverse[key][0]))
    return [
        Utterance(
            key, *span, speakers.get(key) or None, normalise(texts[key]) if key in texts else None, prompts.get(key)
        )
        for key, span in spans.items()
    ]


def _recordings(path: Path, entries: KeyedTable, allow_commands: bool, on_problem: OnProblem) -> dict[str, Path | str]:
    folder = path.parent.resolve()
    recordings: dict[str, Path | str] = {}
    for name, (line, value) in entries.items():
        if not value:
            on_problem(InputError(f"{quoted(name)} has no recording. Put its path after the id.", path, line))
        elif not value.endswith("|"):
            candidates = [base / value for base in (folder, folder.parent, Path.cwd())]
            recordings[name] = next((file for file in candidates if os.path.exists(file_of(file))), candidates[0])  # noqa: PTH110
        elif allow_commands:
            recordings[name] = value[:-1].strip()
        else:
            message = f"{quoted(value)} is a shell command. If you trust this file, run it with --allow-commands."
            on_problem(InputError(message, path, line))
    return recordings


def check_span(start: float, end: float | None, path: Path, line: int) -> None:
    if not 0 <= start < (_LATEST if end is None else end) <= _LATEST:
        raise InputError("a segment must start at 0 seconds or later, and end after its start. Correct it.", path, line)


def _segments(
    path: Path, entries: KeyedTable, listed: KeyedTable, recordings: dict[str, Path | str], on_problem: OnProblem
) -> dict[str, _Span]:
    spans: dict[str, _Span] = {}
    for name, (line, value) in entries.items():
        try:
            key, first, last = value.split()
            recording, start, end = from_kaldi_key(key), float(first), None if float(last) == -1 else float(last)
            check_span(start, end, path, line)
        except ValueError:
            on_problem(InputError("a segment is written: utterance recording start end, in seconds.", path, line))
        except InputError as problem:
            on_problem(problem)
        else:
            if recording not in listed:
                on_problem(
                    InputError(f"the recording {quoted(recording)} is not in wav.scp. Add it there.", path, line)
                )
            elif recording in recordings:
                spans[name] = recordings[recording], start, end
    return spans


def write_data_dir(folder: Path, utterances: Iterable[Utterance]) -> None:
    """Fill a folder, usually one from `files.atomic_folder`. An utterance without a speaker is its own speaker."""
    utterances = list(utterances)
    folder.mkdir(parents=True, exist_ok=True)
    names = {utterance.id: utterance.id for utterance in utterances}
    if any(utterance.start or utterance.end is not None for utterance in utterances):
        first: dict[Path | str, str] = {}
        names = {utterance.id: first.setdefault(utterance.audio, utterance.id) for utterance in utterances}
        spans = {u.id: f"{kaldi_key(names[u.id])} {u.start} {-1 if u.end is None else u.end}" for u in utterances}
        write_keyed(folder / "segments", spans)
    write_keyed(folder / "wav.scp", {names[u.id]: _scp_entry(u.audio, folder) for u in utterances})
    spoken_by = defaultdict(list)
    for utterance in utterances:
        spoken_by[utterance.speaker or utterance.id].append(kaldi_key(utterance.id))
    write_keyed(folder / "utt2spk", {u.id: kaldi_key(u.speaker or u.id) for u in utterances})
    write_keyed(folder / "spk2utt", {speaker: " ".join(sorted(keys)) for speaker, keys in spoken_by.items()})
    if texts := {u.id: u.text for u in utterances if u.text is not None}:
        write_keyed(folder / "text", texts)
    if prompts := {u.id: u.prompt for u in utterances if u.prompt}:
        write_keyed(folder / "utt2prompt", prompts)


def _scp_entry(audio: Path | str, folder: Path) -> str:
    """A recording inside the folder is named relative to it, so that the folder can be moved."""
    if isinstance(audio, str):
        return f"{audio} |"
    audio, folder = audio.absolute(), folder.absolute()
    return str(audio.relative_to(folder) if audio.is_relative_to(folder) else audio)
