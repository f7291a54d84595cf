"""Installing conda-forge packages into the user's cache, without conda."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from callasr.files import cache_folder, digest
from callasr.progress import log


def install(name: str, specs: Sequence[str]) -> Path:
    """The prefix that holds the packages. It is installed on first use; rattler's errors pass through."""
    prefix = cache_folder() / f"{name}-{digest(specs)}"
    # A prefix cannot be moved into place, as its path is written into the files. So a marker says that it is whole.
    complete = prefix / ".complete"
    if not complete.exists():
        import shutil

        from filelock import FileLock

        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not complete.exists():
                log.info(f"Installing {name} from conda-forge into {prefix} (once) ...")
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_solve_and_install(specs, prefix))
                complete.touch()
    return prefix


async def _solve_and_install(specs: Sequence[str], prefix: Path) -> None:
    import rattler

    downloads = cache_folder() / "conda"
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
