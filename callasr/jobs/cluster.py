"""Jobs on a Dask cluster whose machines share a file system with this one."""

import math
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import cloudpickle

from callasr.cache import cache_folder
from callasr.errors import CallasrError, InputError, require_extra
from callasr.jobs import Jobs
from callasr.progress import log
from callasr.settings import read_yaml

_QUEUES = {"slurm": "SLURMCluster", "sge": "SGECluster"}
_SECONDS_TO_CONNECT = 5
_SECONDS_BEFORE_NOTICE = 30
_one_at_a_time = threading.Lock()  # the threads of a Dask worker would otherwise share one decoder


def _run(request: bytes, folder: Path) -> Any:
    with _one_at_a_time:
        os.chdir(folder)  # so that relative paths mean what they do to the user
        function, item = cloudpickle.loads(request)
        return function(item)


@dataclass(frozen=True)
class _Task:
    future: Any

    def result(self) -> Any:
        from distributed import KilledWorker

        try:
            while True:
                try:
                    return self.future.result(_SECONDS_BEFORE_NOTICE)
                except TimeoutError:
                    if self.future.done():
                        return self.future.result()
                    if not self.future.client.nthreads():
                        log.warning("The Dask cluster has no workers yet, or has lost them all. Waiting for one.")
        except KilledWorker:
            raise CallasrError("one job ended every Dask worker that tried it. Give the workers more memory.") from None
        except CancelledError:
            raise CallasrError("the Dask scheduler went away. Start it again, then rerun this command.") from None

    def cancel(self) -> None:
        self.future.release()


def _queue_settings(path: Path) -> tuple[str, dict[str, Any]]:
    given = read_yaml(path)
    kind = str(given.pop("cluster", "")).lower() if isinstance(given, dict) else ""
    if kind not in _QUEUES:
        raise InputError("say which queue to use, with the line 'cluster: slurm' or 'cluster: sge'.", path)
    cache_folder().mkdir(parents=True, exist_ok=True)
    cores = max(1, int(given.pop("cores", 1)))
    settings = {
        "cores": cores,
        "processes": cores,
        "memory": "4GB",
        "security": True,  # a key made for this run: without one, anyone on the network could run code on the workers
        "shared_temp_directory": str(cache_folder()),
    } | given
    settings["scheduler_options"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"} | (
        given.get("scheduler_options") or {}
    )
    return _QUEUES[kind], settings


async def _submit_to_queue(cluster: Any, count: int) -> None:
    """Like `cluster.scale`, which would only log a refusal and then wait for ever."""
    from distributed import Status

    for _ in range(count):
        cluster.worker_spec.update(cluster.new_worker_spec())
    try:
        await cluster
    finally:
        for job in cluster.workers.values():
            if job.status == Status.created:
                job.status = Status.failed  # or the cluster refuses to close


@contextmanager
def _queued_workers(path: Path, count: int) -> Iterator[Any]:
    require_extra("dask_jobqueue", "cluster")
    import dask_jobqueue

    with ExitStack() as stack:
        try:
            name, settings = _queue_settings(path)
            cluster = stack.enter_context(getattr(dask_jobqueue, name)(**settings))
            cluster.sync(_submit_to_queue, cluster, math.ceil(count / settings["processes"]))
        except (TypeError, ValueError, RuntimeError, OSError) as error:
            raise InputError(f"the workers could not be queued: {error}", path) from None
        yield cluster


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
        target = stack.enter_context(_queued_workers(Path(scheduler), nj)) if queued else scheduler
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
            return _Task(client.submit(_run, cloudpickle.dumps((function, item)), Path.cwd(), pure=False))

        yield Jobs(nj if queued else max(nj, len(threads)), submit)
