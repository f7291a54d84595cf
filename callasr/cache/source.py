"""A digest of the code that a function may run. It depends on neither the install's path nor Python's version."""

import hashlib
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from callasr.files import digest

_ROOT = Path(__file__).parents[2]
# Parsing would take a hundred times as long. The linter forbids the relative imports that this would miss.
_IMPORT = re.compile(r"^ *(?:from (callasr[\w.]*) import (\([^)]*\)|.*)|import (callasr[\w.]*))", re.MULTILINE)
# These fetch, store and report, and decide nothing that is built.
_PLUMBING = re.compile(r"callasr(\.(cache|errors|files|hub|jobs|progress|kaldi\.conda)(\..*)?)?")


def source_digest(function: Callable[..., Any]) -> str:
    """Of the function's module, the modules of callasr that it imports, directly or not, and their data files."""
    while isinstance(function, partial):
        function = function.func
    waiting, digests = [Path(function.__code__.co_filename)], {}
    while waiting:
        if (module := waiting.pop()) not in digests and module.is_file():
            digests[module], imported = _read(module)
            waiting += imported
    return digest(sorted(digests.values()))


@cache
def _read(module: Path) -> tuple[str, list[Path]]:
    """The digest of a module with the files beside it that it names, and the files that its imports may mean."""
    source = module.read_text("utf-8")
    content = hashlib.sha256(source.encode())
    for name in re.findall(r'"([\w/-]+\.\w+)"', source):
        if (module.parent / name).is_file():
            content.update((module.parent / name).read_bytes())
    names = re.findall(r'"(callasr[\w.]*):\w+"', source)  # as judge/base.py names its methods
    for package, members, plain in _IMPORT.findall(source):
        names += [package or plain, *(f"{package}.{member}" for member in re.findall(r"\w+", members))]
    stems = [name.replace(".", "/") for name in names if not _PLUMBING.fullmatch(name)]
    files = (_ROOT / f"{stem}{ending}" for stem in stems for ending in (".py", "/__init__.py"))
    return content.hexdigest(), [file for file in files if file.is_file()]
