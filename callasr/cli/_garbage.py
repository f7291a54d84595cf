"""For commands that read large tables and then end."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """The collector would walk the growing tables again and again, and they hold no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
