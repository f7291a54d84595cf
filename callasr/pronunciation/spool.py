"""A list that lies in a temporary file, so that memory stays flat."""

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


@contextmanager
def spooled(items: Iterable[Item]) -> Iterator[Callable[[], Iterator[Item]]]:
    """Store the items, and yield a function that goes through them from the start."""
    with tempfile.TemporaryFile() as file:
        count = 0
        for item in items:
            pickle.dump(item, file)
            count += 1

        def again() -> Iterator[Item]:
            file.seek(0)
            return (pickle.load(file) for _ in range(count))

        yield again
