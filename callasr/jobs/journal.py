"""The finished results of a long run, kept beside its output so that a run that was stopped can go on."""

import hashlib
import json
import os
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from callasr.files import digest, file_digest, naming_a_full_disk
from callasr.jobs import Item, Jobs, Result, lazy_parcels
from callasr.progress import log
from callasr.records import Exercise

_PACKAGE = Path(__file__).parents[1]
_LARGEST_SOURCE = 1 << 20  # bytes; a larger file of the package is a model, known by its size and time


class Journal:
    """Each line has a checksum, a key and a result as JSON. A line that was cut off or damaged is worked out again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._places: dict[str, int] = {}
        self._exercises: dict[int, tuple[Exercise, str]] = {}
        if path.is_file():
            with path.open("rb") as file:
                for line in file:
                    if line[:8] == _checksum(line[9:]):
                        self._places[line[9:].partition(b" ")[0].decode(errors="replace")] = file.tell() - len(line)
        if self._places:
            log.info(
                f"Going on from where the last run stopped, as far as nothing has changed. {path} has its results."
            )

    def key(self, *parts: object) -> str:
        """A name for everything that a result depends on, which includes callasr's own code."""
        content = json.dumps([_code_digest(), parts], default=self._for_key, sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    def _for_key(self, value: Any) -> object:
        if not isinstance(value, Exercise):
            return _plain(value)
        if id(value) not in self._exercises:  # it may have 100,000 responses, and many answers share it
            self._exercises[id(value)] = value, digest(_plain(value))
        return self._exercises[id(value)][1]

    def __contains__(self, key: str | None) -> bool:
        return key in self._places

    def load(self, key: str, kind: Any) -> Any:
        with self.path.open("rb") as file:
            file.seek(self._places[key])
            return _reader(kind).validate_python(json.loads(file.readline().split(b" ", 2)[2]))

    def store(self, key: str, result: object) -> None:
        entry = f"{key} {json.dumps(result, default=_plain, separators=(',', ':'))}\n".encode()
        with naming_a_full_disk(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n%s %s" % (_checksum(entry), entry))  # the first line end closes a torn line


def _checksum(entry: bytes) -> bytes:
    return b"%08x" % zlib.crc32(entry)


def _plain(value: Any) -> object:
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return os.fspath(value) if isinstance(value, Path) else value.item()  # the latter is a number of numpy's


@cache
def _reader(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


@cache
def _code_digest() -> str:
    files = [(file, file.stat()) for file in sorted(_PACKAGE.rglob("*.*")) if file.suffix != ".pyc" and file.is_file()]
    return digest([(s.st_size, s.st_mtime) if s.st_size > _LARGEST_SOURCE else file_digest(file) for file, s in files])


@contextmanager
def open_journal(output: Path) -> Iterator[Journal | None]:
    """The journal of the run that writes this file or folder. It is removed once the block succeeds."""
    if output.exists() and not (output.is_file() or output.is_dir()):  # a device or a pipe
        yield None
        return
    output = output.resolve()
    inside, beside = output / ".resume", output.parent / f".{output.name[:60]}.resume"
    # A folder that exists may lie in one that we cannot write to.
    path = inside if output.is_dir() and not beside.exists() else beside
    yield Journal(path)
    path.unlink(missing_ok=True)


def resumable_map(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    kind: Any,
    jobs: Jobs,
    journal: Journal | None,
    depends_on: Callable[[Item], object],
    parcel_size: int = 1,
) -> Iterator[Result]:
    """Like `jobs.map`, but a result that the journal has is not worked out again.

    `kind` is the results' type, made of dataclasses, tuples and plain values. An exception that `work` returns is not
    kept. `depends_on` gives all that decides an item's result, or None if that cannot be told.
    """
    keys: deque[str | None] = deque()

    def unfinished() -> Iterator[Item]:
        for item in items:
            inputs = None if journal is None else depends_on(item)
            keys.append(None if journal is None or inputs is None else journal.key(inputs))
            if journal is None or keys[-1] not in journal:
                yield item

    def finished() -> Iterator[Result]:
        while journal is not None and keys and keys[0] in journal:
            yield journal.load(str(keys.popleft()), kind)

    for result in chain.from_iterable(
        jobs.map(lambda part: list(map(work, part)), lazy_parcels(unfinished(), parcel_size))
    ):
        yield from finished()
        if (key := keys.popleft()) and journal is not None and not isinstance(result, Exception):
            journal.store(key, result)
        yield result
    yield from finished()
