"""Installing conda-forge packages into the user's cache, without conda."""

import asyncio
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from callasr.cache import cache_folder, cached
from callasr.files import digest
from callasr.progress import log


def install(name: str, specs: Sequence[str]) -> Path:
    """The prefix that holds the packages and what they need, installed on first use. rattler's errors pass through."""
    prefix = cache_folder() / f"{name}-{digest(specs)}"
    # A prefix cannot be moved into place, as its path is written into the files. So a marker says that it is whole.
    complete = prefix / ".complete"
    if not complete.exists():
        import rattler
        from filelock import FileLock

        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not complete.exists():
                log.info(f"Installing {name} from conda-forge into {prefix} (once) ...")
                shutil.rmtree(prefix, ignore_errors=True)
                downloads = cache_folder() / "conda/packages"
                asyncio.run(rattler.install(_solve(specs), prefix, cache_dir=downloads, show_progress=False))
                complete.touch()
    return prefix


def unpack(package: str, version: str) -> Path:
    """The files of one package of data, without the packages that it depends on."""

    def download(folder: Path) -> None:
        from rattler import Client
        from rattler.package_streaming import download_and_extract

        log.info(f"Downloading {package} from conda-forge (once) ...")
        (record,) = (r for r in _solve([f"{package} =={version}"]) if r.name.normalized == package.lower())
        asyncio.run(download_and_extract(Client(), record.url, folder, record.sha256))

    return cached(f"{package}-{version}", download)


def _solve(specs: Sequence[str]) -> list[Any]:
    import rattler

    gateway = rattler.Gateway(cache_dir=cache_folder() / "conda/repodata")
    machine = rattler.VirtualPackage.detect()
    return asyncio.run(rattler.solve(["conda-forge"], specs, gateway=gateway, virtual_packages=machine))
