"""Outputs that appear whole or not at all, and the cache that runs share."""

import fcntl
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from callasr.errors import InputError

_MANIFEST = ".callasr-files"


@contextmanager
def _scratch(folder: Path, name: str) -> Iterator[Path]:
    """A path in the folder that is removed afterwards. What killed runs left for the same output is removed first."""
    folder.mkdir(parents=True, exist_ok=True)
    prefix = f".partial-{digest(name)[:8]}-"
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
    """Stop if the output is one of the inputs, under whatever name."""
    for source in inputs:
        if source is not None and output.exists() and source.exists() and output.samefile(source):
            raise InputError("this is an input too, and would be overwritten. Choose another output.", output)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block succeeds."""
    if path.is_dir():
        raise InputError("this is a folder. Name a file as the output.", path)
    if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/stdout
        yield path
        return
    path = path.resolve()
    with _scratch(path.parent, path.name) as partial:
        yield partial
        partial.replace(path)


def _own_entries(folder: Path) -> set[str]:
    manifest = folder / _MANIFEST
    return {_MANIFEST, *json.loads(manifest.read_text())} if manifest.is_file() else set()


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder whose entries replace those that callasr wrote to `path` before.

    Anything else in `path` stays, and is never overwritten.
    """
    path = path.resolve()
    if path.exists() and not path.is_dir():
        raise InputError("this is a file. Name a folder as the output.", path)
    # A folder that exists may be a mount point, or lie in one that we cannot write to.
    with _scratch(path if path.exists() else path.parent, path.name) as partial:
        partial.mkdir()
        yield partial
        new = sorted(entry.name for entry in partial.iterdir() if entry.name != _MANIFEST)
        (partial / _MANIFEST).write_text(json.dumps(new))
        if not path.exists():
            partial.rename(path)
            return
        own = _own_entries(path)
        if clashes := [name for name in new if name not in own and (path / name).exists()]:
            raise InputError(
                f"callasr did not write {clashes[0]} and will not replace it. Choose another output.", path
            )
        # Old entries go first, so that an interruption leaves files missing but never mixes two runs.
        (path / _MANIFEST).write_text(json.dumps(sorted(own.union(new) - {_MANIFEST})))
        for name in own - {_MANIFEST}:
            _remove(path / Path(name).name)
        for name in [*new, _MANIFEST]:
            (partial / name).replace(path / name)


def cache_folder() -> Path:
    """Where downloads and built graphs are kept: CALLASR_CACHE, or the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("CALLASR_CACHE") or user_cache_path("callasr")).resolve()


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


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder of that name, which `build` fills if it is missing. Simultaneous runs wait for each other."""
    folder = cache_folder() / name
    if not folder.is_dir():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                with atomic_folder(folder) as partial:
                    build(partial)
    return folder
