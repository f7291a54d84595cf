"""Jobs on a Dask cluster whose machines share a file system with this one."""

import itertools
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import cloudpickle

from callasr.errors import CallasrError, require_extra
from callasr.jobs import Jobs
from callasr.jobs.queue import QueuedWorkers, queued_workers
from callasr.progress import log

_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_LOOKS = 5
_LOOKS_BEFORE_NOTICE = 6
_one_at_a_time = threading.Lock()  # the threads of a Dask worker would otherwise share one decoder


def _run(request: bytes, folder: Path) -> Any:
    with _one_at_a_time:
        os.chdir(folder)  # so that relative paths mean what they do to the user
        function, item = cloudpickle.loads(request)
        return function(item)


@dataclass(frozen=True)
class _Task:
    future: Any
    queue: QueuedWorkers | None

    def result(self) -> Any:
        from distributed import KilledWorker

        try:
            for look in itertools.count(1):
                with suppress(TimeoutError):
                    self.future.exception(_SECONDS_BETWEEN_LOOKS)  # waits, and does not raise the job's own error
                if self.queue:
                    self.queue.replace_ended(progressed=self.future.done())
                if self.future.done():
                    return self.future.result()
                if look % _LOOKS_BEFORE_NOTICE == 0 and not self.future.client.nthreads():
                    log.warning("The Dask cluster has no workers yet, or has lost them all. Waiting for one.")
        except KilledWorker:
            raise CallasrError("one job ended every Dask worker that tried it. Give the workers more memory.") from None
        except CancelledError:
            raise CallasrError("the Dask scheduler went away. Start it again, then rerun this command.") from None

    def cancel(self) -> None:
        self.future.release()


def _check_installations(client: Any) -> None:
    """Another version would give other results, and none at all would fail deep inside Dask."""
    ours = metadata.version("callasr")
    try:
        found = {
            client.run_on_scheduler(metadata.version, "callasr"),
            *client.run(metadata.version, "callasr").values(),
        }
    except metadata.PackageNotFoundError:
        found = set()
    if found != {ours}:
        raise CallasrError(
            f"the Dask scheduler and every worker need callasr {ours}. Start them from this installation."
        )


@contextmanager
def open_cluster(scheduler: str, nj: int) -> Iterator[Jobs]:
    """Connect to a scheduler's address, or queue `nj` workers as a YAML file describes."""
    require_extra("distributed", "cluster")
    from distributed import Client

    queued = scheduler.lower().endswith((".yaml", ".yml"))
    with ExitStack() as stack:
        queue = stack.enter_context(queued_workers(Path(scheduler), nj)) if queued else None
        target = queue.cluster if queue else scheduler
        try:
            client = stack.enter_context(Client(target, timeout=_SECONDS_TO_CONNECT, set_as_default=False))
        except (OSError, ValueError, TypeError):
            raise CallasrError(
                f"no Dask scheduler answers at {scheduler}. Give the address that `dask scheduler` printed, "
                "or a .yaml file that describes a cluster."
            ) from None
        if not queued:
            _check_installations(client)
        threads = client.nthreads()
        if any(count > 1 for count in threads.values()):
            log.warning("Each Dask worker runs one job at a time. Start them with --nworkers N --nthreads 1.")

        def submit(function: Callable[[Any], Any], item: Any) -> _Task:
            # Sent as bytes, because Dask would take a tuple or a list in the item for part of its own graph.
            return _Task(client.submit(_run, cloudpickle.dumps((function, item)), Path.cwd(), pure=False), queue)

        yield Jobs(nj if queued else max(nj, len(threads)), submit)
