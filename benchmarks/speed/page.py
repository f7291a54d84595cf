"""The manual's page, whose tables stand between <!-- PART --> and <!-- /PART -->."""

import os
import platform
import re
import tempfile
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from callasr.files import atomic_file
from callasr.kaldi.programs import run
from callasr.papers.layout import grid

_INSTRUCTION_SETS = {"avx2": "AVX2", "avx512f": "AVX-512", "avx512_bf16": "bf16"}


class Page:
    def __init__(self, path: Path, parts: Iterable[str]) -> None:
        self._path = path
        for part in parts:  # now, and not after minutes of measuring
            self._around(part)

    def replace(self, part: str, text: str) -> None:
        before, after = self._around(part)
        with atomic_file(self._path) as partial:
            partial.write_text(f"{before}\n\n{text}\n\n{after}", "utf-8")

    def _around(self, part: str) -> tuple[str, str]:
        found = re.fullmatch(f"(.*<!-- {part} -->).*(<!-- /{part} -->.*)", self._path.read_text("utf-8"), re.DOTALL)
        if not found:
            raise SystemExit(f"{self._path} needs the lines <!-- {part} --> and <!-- /{part} -->.")
        return found[1], found[2]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return grid(header, rows, figures_right=True).strip()


def machine(libraries: Iterable[str]) -> str:
    info = Path("/proc/cpuinfo").read_text()
    name = found[1] if (found := re.search(r"model name\s*: (.*)", info)) else platform.machine()
    sets = ", ".join(f"{'' if flag in info.split() else 'no '}{shown}" for flag, shown in _INSTRUCTION_SETS.items())
    versions = ", ".join(f"{library} {_version(library)}" for library in ("callasr", *libraries))
    cores = len(os.sched_getaffinity(0))
    return f"{name}, {cores} cores ({sets}), no GPU used.\nPython {platform.python_version()}, {versions}."


def _version(library: str) -> str:
    if library != "Kaldi":
        return version(library)
    with tempfile.NamedTemporaryFile() as log:  # Kaldi tells its version only in its messages
        run("copy-int-vector", "ark:-", "ark:-", stdin=b"a 1\n", log=Path(log.name))
        return re.findall(r"\[([\d.]+)", log.read().decode())[0]
