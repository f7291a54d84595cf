"""Installing conda-forge packages into the cache, without conda."""

import platform
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from callasr.cache import fetched
from callasr.progress import log


def install(name: str, specs: Sequence[str]) -> Path:
    """The prefix that holds the packages and what they need, installed on first use. rattler's errors pass through.

    The prefix is moved after the install. That suits programs such as Kaldi's, which find their libraries by relative
    paths, but not scripts into which conda writes the prefix's path.
    """

    def download(prefix: Path) -> None:
        import asyncio

        import rattler

        log.info(f"Installing {name} from conda-forge (once) ...")
        with tempfile.TemporaryDirectory(dir=prefix) as scratch:
            records = _solve(specs, Path(scratch, "index"))
            asyncio.run(rattler.install(records, prefix, cache_dir=Path(scratch, "packages"), show_progress=False))

    return fetched(f"{name}-{platform.machine()}", download, specs)


def unpack(package: str, version: str) -> Path:
    """The files of one package of data, without the packages that it depends on."""

    def download(folder: Path) -> None:
        import asyncio

        from rattler import Client
        from rattler.package_streaming import download_and_extract

        log.info(f"Downloading {package} from conda-forge (once) ...")
        with tempfile.TemporaryDirectory() as scratch:
            records = _solve([f"{package} =={version}"], Path(scratch))
        (record,) = (r for r in records if r.name.normalized == package.lower())
        asyncio.run(download_and_extract(Client(), record.url, folder, record.sha256))

    return fetched(package, download, version)


def _solve(specs: Sequence[str], scratch: Path) -> list[Any]:
    import asyncio

    import rattler

    gateway, machine = rattler.Gateway(cache_dir=scratch), rattler.VirtualPackage.detect()
    return asyncio.run(rattler.solve(["conda-forge"], specs, gateway=gateway, virtual_packages=machine))
