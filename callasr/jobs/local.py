"""Worker processes on this machine.

`multiprocessing` would run the user's script again in each worker, or fork a process that has threads, and its
workers outlive a killed parent. These are plain child processes instead.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Pipe
from typing import Any, Self

import cloudpickle

from callasr.errors import CallasrError
from callasr.kaldi.programs import ONE_THREAD
from callasr.progress import log

_SECONDS_TO_TIDY_UP = 5


class _WorkerDiedError(CallasrError):
    pass


class _Worker:
    def __init__(self) -> None:
        self.has_died = False
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "callasr.jobs.worker", str(theirs.fileno()), str(log.getEffectiveLevel())],
                stdin=subprocess.PIPE,  # never written to: it closes when this process ends, however it ends
                pass_fds=[theirs.fileno()],
                env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # so that one signal ends the worker with its Kaldi children
            )

    def call(self, request: bytes) -> Any:
        try:
            self._connection.send_bytes(request)
            reply = self._connection.recv_bytes()
        except (EOFError, OSError):
            self.kill()
            self._process.communicate()
            self.has_died, status = True, self._process.returncode
            cause = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise _WorkerDiedError(f"a worker process died ({cause}). If memory ran out, lower --nj.") from None
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result

    def kill(self) -> None:
        if not self.has_died:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def dismiss(self) -> None:
        self._connection.close()

    def wait(self) -> None:
        if self.has_died:
            return
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_TIDY_UP)
        self.kill()
        self._process.communicate()


class LocalWorkers:
    """Up to `count` processes, each started when it is first needed and served by a thread of its own."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._aborted = False

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]:
        return self._threads.submit(self._call, cloudpickle.dumps((function, item)))

    def _call(self, request: bytes) -> Any:
        try:
            return self._call_once(request)
        except _WorkerDiedError:
            return self._call_once(request)

    def _call_once(self, request: bytes) -> Any:
        thread = threading.get_ident()
        with self._lock:
            if self._aborted:
                return None
            if thread not in self._workers or self._workers[thread].has_died:
                self._workers[thread] = _Worker()
        return self._workers[thread].call(request)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is not None:
            with self._lock:
                self._aborted = True
                for worker in self._workers.values():
                    worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.dismiss()
        for worker in self._workers.values():
            worker.wait()
