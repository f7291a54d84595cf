"""A stretch of an open file, as a file of its own."""

import io
from typing import BinaryIO


class Window:
    """Its positions count from `start`. Several may share a file."""

    def __init__(self, file: "BinaryIO | Window", start: int = 0, end: int | None = None) -> None:
        size = file.seek(0, io.SEEK_END)
        self._file, self._start, self._position = file, start, 0
        self.size = max((size if end is None else min(end, size)) - start, 0)

    def at(self, position: int, count: int) -> bytes:
        if not 0 <= position < self.size:
            return b""
        self._file.seek(self._start + position)
        return self._file.read(min(count, self.size - position))

    def read(self, size: int = -1) -> bytes:
        content = self.at(self._position, self.size if size < 0 else size)
        self._position += len(content)
        return content

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self.size)[whence]
        return self._position

    def tell(self) -> int:
        return self._position
