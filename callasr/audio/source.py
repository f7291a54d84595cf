"""Where a recording's bytes are: in memory, in a file, in a Kaldi archive, or in a command's output."""

import hashlib
import io
import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from callasr.audio.window import Window
from callasr.errors import AudioError
from callasr.files import digest, file_digest, file_of
from callasr.records import Utterance

MAX_PIPED_BYTES = 1 << 30

Source = Path | str | bytes  # a string is a shell command


@contextmanager
def opened(source: Source) -> Iterator[Window]:
    if isinstance(source, bytes):
        yield Window(io.BytesIO(source))
    elif isinstance(source, str):
        with TemporaryFile() as output:
            _run(source, output)
            yield Window(output)
    else:
        with (path := file_of(source)).open("rb") as file:
            yield Window(file) if path == source else _entry(Window(file, int(source.name.rpartition(":")[2])))


def _entry(rest: Window) -> Window:
    """The recording at the start of the rest of an archive."""
    header = rest.at(0, 16)
    if header.startswith(b"RIFF"):  # from Kaldi's wav-copy
        return Window(rest, 0, 8 + int.from_bytes(header[4:8], "little"))
    if header.startswith(b"AUDIO") and len(header) == 16:  # from kaldiio: the length's own length, then the length
        start = 6 + header[5]
        return Window(rest, start, start + int.from_bytes(header[6:start], "little"))
    raise AudioError("no recording starts at this place in the archive. Write it and its wav.scp again with wav-copy.")


def _run(command: str, output: BinaryIO) -> None:
    with TemporaryFile() as log:
        with subprocess.Popen(command, shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log) as job:
            assert job.stdout
            while block := job.stdout.read(1 << 20):
                output.write(block)
                if output.tell() > MAX_PIPED_BYTES:
                    job.kill()
                    raise AudioError("the command printed more than 1 GB. Make it print one recording.")
        if job.returncode:
            log.seek(0)
            complaint = log.read(500).decode(errors="replace").strip()
            raise AudioError(f"the command failed with status {job.returncode}. {complaint}")


def recording_digest(utterance: Utterance) -> str:
    """A name for a recording's content and span, wherever its file is. Raises AudioError if that cannot be read.

    Teachers' corrections store it, so it must never change.
    A command is not run: its text and the files that it names stand for its output.
    """
    try:
        if isinstance(utterance.audio, Path):
            content: object = _content_digest(utterance.audio)
        else:
            content = utterance.audio, [file_digest(file) for file in _files_named(utterance.audio)]
    except OSError as error:
        raise unreadable(error, utterance.audio) from None
    return digest(content, float(utterance.start), utterance.end and float(utterance.end))


def unreadable(error: OSError, name: Path | str | None) -> AudioError:
    return AudioError(f"cannot read the recording: {error.strerror}. Check its path.", name)


def _files_named(command: str) -> list[Path]:
    with suppress(ValueError):  # quotes that only the shell understands
        return [Path(word) for word in shlex.split(command) if os.path.isfile(word)]  # noqa: PTH113
    return []


def _content_digest(path: Path) -> str:
    status = file_of(path).stat()
    return _remembered_digest(path, status.st_ino, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=256)
def _remembered_digest(path: Path, *_version: int) -> str:
    """So that a long file is read once for all of its segments."""
    content = hashlib.sha256()
    with opened(path) as file:
        while block := file.read(1 << 20):
            content.update(block)
    return content.hexdigest()
