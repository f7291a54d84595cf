"""Dask workers as jobs of a Slurm or SGE queue, which ends them when their time is up."""

import math
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from callasr.cache import cache_folder
from callasr.errors import CallasrError, InputError, require_extra
from callasr.progress import log
from callasr.settings import read_yaml

_QUEUES = {"slurm": "SLURMCluster", "sge": "SGECluster"}
_LISTINGS = {"slurm": ["squeue", "--noheader", "--jobs"], "sge": ["qstat", "-j"]}
_UNKNOWN_JOB = ("invalid job id", "do not exist")
_SECONDS_BETWEEN_CHECKS = 15.0  # also the time that Dask has to restart a worker within its job
_FRUITLESS_ROUNDS = 3  # in which every job ends without a result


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
    return kind, settings


class QueuedWorkers:
    """Keeps `count` jobs in the queue."""

    def __init__(self, cluster: Any, kind: str, count: int, path: Path) -> None:
        from distributed import SchedulerPlugin

        self.cluster, self._kind, self._count, self._path = cluster, kind, count, path
        self._ever_joined: list[str] = []
        self._absent: set[str] = set()
        self._checked, self._fruitless = time.monotonic(), 0
        joined = self._ever_joined

        class Register(SchedulerPlugin):
            def add_worker(self, scheduler: Any, worker: str) -> None:
                joined.append(str(scheduler.workers[worker].name))

        cluster.scheduler.add_plugin(Register(), name="callasr-register")
        cluster.sync(self._resubmit, [])

    def replace_ended(self, progressed: bool) -> None:
        """Call this while waiting for results. It raises if more jobs would not help."""
        self._fruitless *= not progressed
        if time.monotonic() - self._checked < _SECONDS_BETWEEN_CHECKS:
            return
        self._checked = time.monotonic()
        present = _jobs_of([str(worker.name) for worker in list(self.cluster.scheduler.workers.values())])
        joined, absent_before = _jobs_of(list(self._ever_joined)), self._absent
        self._absent = set(self.cluster.worker_spec) - present
        ended = [job for job in self._absent & absent_before if job in joined or self._has_left_the_queue(job)]
        if not ended:
            return
        self._fruitless += len(ended)
        if self._fruitless >= _FRUITLESS_ROUNDS * self._count:
            cause = (
                "end before they finish anything. Raise walltime or memory"
                if joined.intersection(ended)
                else "end without reaching this machine. See their logs, and check python and interface"
            )
            raise CallasrError(f"the queue's jobs {cause} in {self._path}. Then run this again.")
        log.info(f"{len(ended)} of the queue's jobs ended. Queueing as many new ones.")
        with _reporting_a_refusal(self._path):
            self.cluster.sync(self._resubmit, ended)

    def _has_left_the_queue(self, job: str) -> bool:
        """A job that has not joined may still be waiting for its turn. Where the queue does not say, it is."""
        try:
            command = [*_LISTINGS[self._kind], str(self.cluster.workers[job].job_id)]
            listing = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
        except (OSError, subprocess.TimeoutExpired):
            return False
        if listing.returncode:
            return any(words in (listing.stdout + listing.stderr).lower() for words in _UNKNOWN_JOB)
        return not listing.stdout.strip()

    async def _resubmit(self, ended: list[str]) -> None:
        """Like `cluster.scale`, which would only log a refusal and then wait for ever."""
        from distributed import Status

        for _ in range(len(ended) or self._count):
            self.cluster.worker_spec.update(self.cluster.new_worker_spec())  # before the removal, for a new name
        for name in ended:
            del self.cluster.worker_spec[name]
        try:
            await self.cluster
        finally:
            for job in self.cluster.workers.values():
                if job.status == Status.created:
                    job.status = Status.failed  # or the cluster refuses to close


def _jobs_of(workers: list[str]) -> set[str]:
    """A worker has its job's name, with a number after it where a job has several."""
    return {name for worker in workers for name in (worker, worker.rpartition("-")[0])}


@contextmanager
def _reporting_a_refusal(path: Path) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, RuntimeError, OSError) as error:
        raise InputError(f"the workers could not be queued: {error}", path) from None


@contextmanager
def queued_workers(path: Path, count: int) -> Iterator[QueuedWorkers]:
    """Queue that many workers, as the YAML file describes, and cancel them afterwards."""
    require_extra("dask_jobqueue", "cluster")
    import dask_jobqueue

    with ExitStack() as stack:
        with _reporting_a_refusal(path):
            kind, settings = _queue_settings(path)
            cluster = stack.enter_context(getattr(dask_jobqueue, _QUEUES[kind])(**settings))
            workers = QueuedWorkers(cluster, kind, math.ceil(count / settings["processes"]), path)
        yield workers
