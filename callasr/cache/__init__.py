"""The cache that runs share. An entry is a folder that appears whole, and may be copied to another path or machine."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from callasr.cache.entries import claim, evict, seal
from callasr.cache.source import source_digest
from callasr.errors import CallasrError
from callasr.files import atomic_folder, digest

Builder = Callable[[Path], object]


def cache_folder() -> Path:
    """CALLASR_CACHE, or the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("CALLASR_CACHE") or user_cache_path("callasr")).resolve()


def cached(name: str, build: Builder, *versions: object) -> Path:
    """The entry of that name, which `build` fills if it is missing, damaged, or was made by other code.

    That code is the module in which `build` is written, and all of callasr that this imports. `versions` are whatever
    else an upgrade may change, such as a model's revision. Entries that are made from users' input belong in a group,
    as in "graphs/NAME", because a group's size is bounded.
    """
    return fetched(name, build, source_digest(build), *versions)


def fetched(name: str, fetch: Builder, *versions: object) -> Path:
    """An entry that holds a download as it came, so that no change to callasr's code outdates it."""
    name = f"{name}.{digest(*versions)}"
    root = cache_folder()
    if claim(root / name):
        return root / name
    if not can_write((root / name).parent):
        root = _spare_cache()
    _fill(root / name, fetch)
    evict(root)
    return root / name


def _fill(entry: Path, build: Builder) -> None:
    from filelock import FileLock

    entry.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{entry}.lock"):
        if not claim(entry):  # another run may have built it while this one waited
            shutil.rmtree(entry, ignore_errors=True)
            with atomic_folder(entry) as partial:
                build(partial)
                seal(partial)
            claim(entry)


def can_write(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder.is_dir() and os.access(folder, os.W_OK)


def _spare_cache() -> Path:
    """Where to build when the cache is read-only. Programs are run from it, so it must be this user's alone."""
    folder = Path(tempfile.gettempdir(), f"callasr-cache-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o022:
        raise CallasrError(
            f"{cache_folder()} is read-only, and others can write to {folder}. Set CALLASR_CACHE to another folder."
        )
    return folder
