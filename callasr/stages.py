"""Knowing whether a recipe's step has already run with the same inputs and settings."""

from collections.abc import Mapping
from pathlib import Path

from callasr.errors import CallasrError
from callasr.files import atomic_file, digest, file_digest

_LARGEST_HASHED = 64 << 20  # above this, size and time of change stand for the content


def _stat(path: Path) -> object:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None


def _file_state(path: Path) -> object:
    state = file_digest(path) if path.stat().st_size <= _LARGEST_HASHED else _stat(path)
    if path.name != "wav.scp":
        return state
    from callasr.formats.datadir import read_data_dir

    try:
        return state, [_stat(item.audio) for item in read_data_dir(path.parent) if isinstance(item.audio, Path)]
    except CallasrError:  # the step itself reports what is wrong
        return state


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


class Stamp:
    """The record, kept beside a step's output, of what it was made from."""

    def __init__(self, output: Path, arguments: Mapping[str, object]) -> None:
        self._output = output
        self._path = output.parent / ".stamps" / output.name
        self._inputs = digest({name: fingerprint(value) for name, value in arguments.items()})

    def is_current(self) -> bool:
        return self._path.exists() and self._path.read_text() == self._state()

    def record(self) -> None:
        with atomic_file(self._path) as partial:
            partial.write_text(self._state())

    def _state(self) -> str:
        return f"{self._inputs} {fingerprint(self._output)}\n"
