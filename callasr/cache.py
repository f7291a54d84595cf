"""The cache that runs share."""

import os
from collections.abc import Callable
from pathlib import Path

from callasr.files import atomic_folder


def cache_folder() -> Path:
    """Where downloads and built graphs are kept: CALLASR_CACHE, or the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("CALLASR_CACHE") or user_cache_path("callasr")).resolve()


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
