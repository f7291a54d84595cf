"""Outputs that appear whole or not at all, and their digests."""

import errno
import fcntl
import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from callasr.errors import CallasrError, InputError

_MANIFEST = Path(".callasr-files")


class DiskFullError(CallasrError):
    """There is no room for a file."""


@contextmanager
def naming_a_full_disk(output: Path) -> Iterator[None]:
    """The system's own error names no file. One from an output's scratch copy would name the copy."""
    try:
        yield
    except (OSError, DiskFullError) as error:
        cause = (
            error.__cause__
            if isinstance(error, DiskFullError) and _scratch_prefix(output.name) in str(error)
            else error
        )
        if not (isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
            raise
        raise DiskFullError(f"{output}: cannot be written: {cause.strerror}. Make room, and run this again.") from cause


def _scratch_prefix(name: str) -> str:
    return f".partial-{digest(name)[:8]}-"


@contextmanager
def _scratch(folder: Path, name: str) -> Iterator[Path]:
    """A path in the folder that is removed afterwards. What killed runs left for the same output is removed first."""
    folder.mkdir(parents=True, exist_ok=True)
    prefix = _scratch_prefix(name)
    for other in folder.glob(f"{prefix}*"):
        with suppress(OSError), _held(other, fcntl.LOCK_EX | fcntl.LOCK_NB):
            # A folder that is still empty may be about to be locked by its maker.
            if any(other.iterdir()):
                shutil.rmtree(other)
    holder = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
    try:
        with _held(holder, fcntl.LOCK_SH):
            yield holder / name
    finally:
        shutil.rmtree(holder, ignore_errors=True)


@contextmanager
def _held(folder: Path, mode: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, mode)
        yield
    finally:
        os.close(descriptor)


def refuse_overwriting(output: Path, inputs: Iterable[Path | None]) -> None:
    """Stop if the output is one of the inputs, under whatever name, or is a folder in which one would be replaced."""
    if not output.exists():
        return
    folder = output.resolve()
    replaced = {folder / part for name in _own_files(folder) for part in (name, *name.parents)}
    for source in filter(None, inputs):
        if source.exists() and output.samefile(source):
            raise InputError("this is an input too, and would be overwritten. Choose another output.", output)
        if replaced and source.resolve() in replaced:
            raise InputError(f"this holds the input {source}, which would be deleted. Choose another output.", output)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block succeeds."""
    if path.is_dir():
        raise InputError("this is a folder. Name a file as the output.", path)
    if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/stdout
        with naming_a_full_disk(path):
            yield path
        return
    path = path.resolve()
    with naming_a_full_disk(path), _scratch(path.parent, path.name) as partial:
        yield partial
        partial.replace(path)


def _own_files(folder: Path) -> set[Path]:
    """What callasr wrote to the folder before, relative to it. Without a readable list, all is taken for the user's."""
    try:
        names = [Path(name) for name in json.loads((folder / _MANIFEST).read_bytes())]
    except (OSError, ValueError, TypeError):
        return set()
    parents = {name.parent for name in names}
    inside = {parent for parent in parents if (folder / parent).resolve().is_relative_to(folder)}
    return {name for name in names if name.parent in inside and not (folder / name).is_dir()}


def _files_below(folder: Path) -> list[Path]:
    return [entry for entry in folder.rglob("*") if not entry.is_dir()]


def _write_list(path: Path, names: Iterable[Path]) -> None:
    path.write_text(json.dumps(sorted(name.as_posix() for name in names)))


@contextmanager
def atomic_folder(path: Path, will_write: Iterable[str] = ()) -> Iterator[Path]:
    """Yield a scratch folder whose files replace those that callasr wrote to `path` before.

    Anything else in `path` or its subfolders stays, and is never overwritten. `will_write` has patterns for the names
    that are known beforehand, so that a user's file in their way stops the run before its work and not after it.
    """
    path = path.resolve()
    if path.exists() and not path.is_dir():
        raise InputError("this is a file. Name a folder as the output.", path)
    if in_the_way := {file.relative_to(path) for pattern in will_write for file in path.glob(pattern)}:
        _refuse_foreign(path, in_the_way - _own_files(path))
    # A folder that exists may be a mount point, or lie in one that we cannot write to.
    with naming_a_full_disk(path), _scratch(path if path.exists() else path.parent, path.name) as partial:
        partial.mkdir()
        yield partial
        new = {file.relative_to(partial) for file in _files_below(partial)} - {_MANIFEST}
        _write_list(partial / _MANIFEST, new)
        if path.exists():
            _replace_own_files(path, partial, new)
        else:
            partial.rename(path)


def _refuse_foreign(folder: Path, names: set[Path]) -> None:
    if names:
        raise InputError(f"callasr did not write {min(names)} and will not replace it. Choose another output.", folder)


def _replace_own_files(folder: Path, source: Path, new: set[Path]) -> None:
    old = _own_files(folder)
    clashes = [name for name in new if os.path.lexists(folder / name)]
    clashes += [parent for name in new for parent in name.parents if (folder / parent).is_file()]
    _refuse_foreign(folder, set(clashes) - old)
    # Old files go first, so that an interruption leaves files missing but never mixes two runs.
    with atomic_file(folder / _MANIFEST) as listing:
        _write_list(listing, old | new)
    for name in old:
        (folder / name).unlink(missing_ok=True)
    for parent in sorted({parent for name in old for parent in name.parents[:-1]}, reverse=True):
        with suppress(OSError):  # it holds a file of the user's
            (folder / parent).rmdir()
    for name in [*new, _MANIFEST]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).replace(folder / name)


def file_of(path: Path) -> Path:
    """The file itself, or for an entry of an archive such as "wav.ark:6", the archive."""
    entry = re.fullmatch(r"(.+):[0-9]{1,18}", path.name)
    return path.with_name(entry[1]) if entry and not os.path.exists(path) else path  # noqa: PTH110


def digest(*parts: object) -> str:
    """A short name for JSON-like content."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def folder_digests(folder: Path) -> dict[str, str]:
    """The digest of each file below the folder, by its name there. Hidden files are left out."""
    files = (file for file in sorted(folder.rglob("[!.]*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file_digest(file) for file in files}


def damaged_file(folder: Path, digests: Mapping[str, str]) -> str | None:
    """The name of the first file that is missing, or has changed since `folder_digests`."""
    changed = (name for name in digests if not (folder / name).is_file() or file_digest(folder / name) != digests[name])
    return next(changed, None)
