"""What a whole process costs, with its start-up and its children."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

_SECONDS_BETWEEN_LOOKS = 0.1


@dataclass(frozen=True)
class Usage:
    cpu: float
    wall: float
    megabytes: float  # the peak of the resident memory of all its processes together
    output: str = ""

    def then(self, other: "Usage") -> "Usage":
        return Usage(self.cpu + other.cpu, self.wall + other.wall, max(self.megabytes, other.megabytes))


def python(*arguments: object, watch_memory: bool = True, **environment: str) -> Usage:
    """Watching the memory takes a little processor time, so leave it out where the command needs every core."""
    command, ended, sizes = [sys.executable, *map(str, arguments)], threading.Event(), [0]

    def watch() -> None:
        while watch_memory and not ended.wait(_SECONDS_BETWEEN_LOOKS):
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                sizes.append(sum(member.memory_info().rss for member in (parent, *parent.children(recursive=True))))

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=messages, env={**os.environ, **environment})
        threading.Thread(target=watch, daemon=True).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        ended.set()
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{messages.read()}")
        return Usage(usage.ru_utime + usage.ru_stime, wall, max(sizes) / 1e6, output.read())


def callasr(*arguments: object, watch_memory: bool = True, **environment: str) -> Usage:
    return python("-m", "callasr", *arguments, watch_memory=watch_memory, **environment)
