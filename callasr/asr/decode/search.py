"""Kaldi's lattice decoder, kept alive on pipes: a matrix of log-likelihoods goes in, and a lattice comes out."""

import contextlib
import subprocess
import tempfile
from pathlib import Path

import kaldiio

from callasr.asr.encoders.front_end import Matrix
from callasr.asr.model import DecodingSettings
from callasr.kaldi.programs import failure, start


def search_options(settings: DecodingSettings) -> list[str]:
    return [
        f"--acoustic-scale={1 / settings.lm_weight}",
        f"--beam={settings.beam}",
        f"--lattice-beam={settings.lattice_beam}",
        f"--max-active={settings.max_active}",
        f"--min-active={min(50, settings.max_active)}",
        "--allow-partial=true",
    ]


class Search:
    """The decoder loads its graph while the caller does other work. One that has died is replaced by the next call."""

    def __init__(self, transitions: Path, graph: Path, settings: DecodingSettings) -> None:
        self._command = ["latgen-faster-mapped", *search_options(settings), transitions, graph, "ark:-", "ark,t,f:-"]
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._process = self._start()

    def lattice(self, loglikes: Matrix) -> list[str]:
        """The lattice's lines."""
        if self._process.poll() is not None:
            self._stop()
            self._process = self._start()
        assert self._process.stdin and self._process.stdout
        self._log.truncate(0)
        try:
            with contextlib.suppress(BrokenPipeError):  # the missing answer reports it, with the log
                kaldiio.save_ark(self._process.stdin, {"utterance": loglikes})
                self._process.stdin.flush()
            lines: list[str] = []
            for line in self._process.stdout:
                if line == b"\n":
                    return lines[1:]
                lines.append(line.decode())
            raise failure(self._command, self._process.wait(), self._log)
        except BaseException:
            self._stop()  # or the rest of this lattice would be taken for the next recording's
            raise

    def close(self) -> None:
        self._stop()
        self._log.close()

    def _start(self) -> "subprocess.Popen[bytes]":
        return start(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log)

    def _stop(self) -> None:
        with contextlib.suppress(BrokenPipeError), self._process:
            self._process.kill()
