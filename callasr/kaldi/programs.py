"""Running Kaldi's programs. No shell is involved, so any file name is safe."""

import os
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from callasr.errors import KaldiError
from callasr.kaldi.locate import find_program

Command = Sequence[object]

# Parallel work is split into jobs, and one thread each keeps results the same on any number of cores.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"], "1")


def start(command: Command, **popen_arguments: Any) -> "subprocess.Popen[bytes]":
    name, *arguments = map(str, command)
    environment = os.environ | ONE_THREAD | {"LC_ALL": "C"}
    return subprocess.Popen([find_program(name), *arguments], env=environment, **popen_arguments)


def failure(command: Command, status: int | None, log: IO[bytes]) -> KaldiError:
    """The error for a program that died, with the end of its log."""
    log.seek(0)
    tail = "\n".join(log.read().decode(errors="replace").splitlines()[-25:])
    return KaldiError(f"Kaldi failed with status {status}: {shlex.join(map(str, command))}\n{tail}")


def pipeline(*commands: Command, stdin: bytes = b"", cwd: Path | None = None, log: Path | None = None) -> bytes:
    """Run the commands, each feeding the next, and return what the last one prints. Messages are added to `log`."""
    processes: list[subprocess.Popen[bytes]] = []
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile("a+b") as messages:
        source.write(stdin)
        source.seek(0)
        upstream: Any = source
        try:
            for command in commands:
                processes.append(start(command, stdin=upstream, stdout=subprocess.PIPE, stderr=messages, cwd=cwd))
                upstream.close()
                upstream = processes[-1].stdout
            output: bytes = upstream.read()
            statuses = [process.wait() for process in processes]
        finally:
            upstream.close()
            for process in processes:
                process.kill()
                process.wait()
        if log is not None:
            messages.seek(0)
            with log.open("ab") as file:
                file.write(messages.read())
        # A broken pipe is only the echo of a failure further on.
        for command, status in sorted(
            zip(commands, statuses, strict=True), key=lambda pair: pair[1] == -signal.SIGPIPE
        ):
            if status:
                raise failure(command, status, messages)
    return output


def run(*command: object, stdin: bytes = b"", cwd: Path | None = None, log: Path | None = None) -> bytes:
    """Run one program and return what it prints."""
    return pipeline(command, stdin=stdin, cwd=cwd, log=log)
