"""Whether a recipe's step has already run with the same inputs and settings, and whether its inputs belong together."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from callasr.errors import CallasrError, InputError
from callasr.files import atomic_file, digest, file_digest, file_of

_LARGEST_HASHED = 64 << 20  # above this, size and time of change stand for the content


def _stat(path: Path) -> object:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None


def _file_state(path: Path) -> object:
    state = file_digest(path) if path.stat().st_size <= _LARGEST_HASHED else _stat(path)
    if path.name != "wav.scp":
        return state
    from callasr.formats.datadir import read_data_dir

    try:
        recordings = [item.audio for item in read_data_dir(path.parent) if isinstance(item.audio, Path)]
    except CallasrError:  # the step itself reports what is wrong
        return state
    home = path.parent.resolve()  # the recordings in it count as its other files do
    return state, [_stat(file_of(recording)) for recording in recordings if not recording.is_relative_to(home)]


def fingerprint(value: object) -> str:
    """A digest of a setting, or of what a file or folder holds. A data dir's covers its recordings too."""
    if isinstance(value, list | tuple):
        return digest([fingerprint(item) for item in value])
    if not isinstance(value, Path):
        return digest(value)
    names = {file: file.relative_to(value) for file in (value.rglob("*") if value.is_dir() else [value])}
    visible = (file for file, name in names.items() if not any(part.startswith(".") for part in name.parts))
    return digest(
        [(names[file], _file_state(file)) for file in sorted(visible) if file.is_file() and file.suffix != ".log"]
    )


@dataclass(frozen=True)
class _Record:
    """What a step's output was made from. Paths are relative to the recipe's folder."""

    stage: int | None
    request: str  # a digest of the step's code, settings and inputs
    result: str  # the output's fingerprint
    # Each file or folder that this step or an earlier one read: its fingerprint then, and the first stage to read it.
    sources: dict[str, tuple[str, int | None]]


def _record_path(output: Path) -> Path:
    return output.parent / ".stamps" / output.name


def _read_record(output: Path) -> _Record | None:
    try:
        return _Record(**json.loads(_record_path(output).read_bytes()))
    except (OSError, ValueError, TypeError):  # no step has made it, or one of an earlier callasr
        return None


def _advice(stage: int | None) -> str:
    return "Run the step that makes it again." if stage is None else f"Run the recipe again from stage {stage}."


def common_sources(
    exp: Path, inputs: Mapping[Path, str], stage: int | None = None
) -> dict[str, tuple[str, int | None]]:
    """All that the inputs, given with their fingerprints, go back to. Two versions of one source are an error."""
    readings: dict[str, list[tuple[str, int | None, Path]]] = {}
    for path, state in inputs.items():
        record = _read_record(path)
        earlier = record.sources if record and record.result == state else {}
        for name, (version, reader) in {**earlier, os.path.relpath(path, exp): (state, stage)}.items():
            readings.setdefault(name, []).append((version, reader, path))
    outdated = []
    for name, versions in readings.items():
        if len({version for version, _, _ in versions}) > 1:
            source = Path(os.path.normpath(exp / name))
            now = fingerprint(source)
            outdated += [(reader, path, source) for version, reader, path in versions if version != now]
    if outdated:
        reader, path, source = min(outdated, key=lambda row: row[0] or 0)
        cause = f"this goes back to an earlier {source}, and so does not belong with the step's other inputs."
        raise InputError(f"{cause} {_advice(reader)}", path)
    return {name: min(versions, key=lambda row: row[1] or 0)[:2] for name, versions in readings.items()}


def _paths(values: Iterable[object]) -> list[Path]:
    nested = (_paths(value) if isinstance(value, list | tuple) else [value] for value in values)
    return [path for part in nested for path in part if isinstance(path, Path)]


class Stamp:
    """The record, kept beside a step's output, of what it was made from. Inputs that do not fit are refused."""

    def __init__(self, exp: Path, stage: int | None, output: Path, arguments: Mapping[str, object]) -> None:
        inputs = {path: fingerprint(path) for path in _paths(arguments.values())}
        for path in inputs:
            if not path.exists() and path.resolve().is_relative_to(exp.resolve()):
                record = _read_record(path)
                advice = _advice(record.stage) if record else "Run the recipe's earlier stages first."
                raise InputError(f"this is missing. {advice}", path)

        def state(value: object) -> object:
            if isinstance(value, list | tuple):
                return [state(item) for item in value]
            return inputs[value] if isinstance(value, Path) else value

        self._stage, self._output = stage, output
        self._request = digest({name: state(value) for name, value in arguments.items()})
        self._sources = common_sources(exp, inputs, stage)

    def is_current(self) -> bool:
        record = _read_record(self._output)
        if record is None or (record.request, record.result) != (self._request, fingerprint(self._output)):
            return False
        self._write(record.result)  # the same inputs may have come from other sources
        return True

    def record(self) -> None:
        self._write(fingerprint(self._output))

    def _write(self, result: str) -> None:
        record = _Record(self._stage, self._request, result, self._sources)
        with atomic_file(_record_path(self._output)) as partial:
            partial.write_text(json.dumps(asdict(record)))
