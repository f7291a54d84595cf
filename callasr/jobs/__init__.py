"""One interface for work that is split into jobs: in this process, in local processes or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar
from uuid import UUID, uuid4

Item = TypeVar("Item")
Result = TypeVar("Result")

_LOOK_AHEAD = 4  # items for each worker: enough to work past a slow one, few enough to keep memory flat

_MOST_LOADED = 2  # a recogniser and a judge

_loaded: dict[UUID, Any] = {}


class Pending(Protocol):
    def result(self) -> Any: ...
    def cancel(self) -> object: ...


@dataclass(frozen=True)
class PerWorker(Generic[Result]):
    """A model that each worker loads when it first calls this, and keeps until newer ones take its place.

    A cache by path would go stale: a cluster's workers outlive the command, and the folder may be written again.
    """

    load: Callable[[], Result]
    key: UUID = field(default_factory=uuid4)

    def __call__(self) -> Result:
        if self.key not in _loaded:
            for oldest in list(_loaded)[: len(_loaded) + 1 - _MOST_LOADED]:
                del _loaded[oldest]
            _loaded[self.key] = self.load()
        return _loaded[self.key]


@dataclass(frozen=True)
class Jobs:
    """Workers that stay alive between items. A job must bear running twice, as a dead worker's is repeated."""

    count: int
    submit: Callable[[Callable[[Any], Any], Any], Pending] | None = None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield `function(item)` for each item, in order. An error is raised in its item's place."""
        if self.submit is None:
            yield from map(function, items)
            return
        pending: deque[Pending] = deque()
        try:
            for item in items:
                pending.append(self.submit(function, item))
                if len(pending) >= _LOOK_AHEAD * self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for unwanted in pending:
                unwanted.cancel()


def parcels(items: Iterable[Item], size: int) -> list[Sequence[Item]]:
    """The items in runs of that size, each to travel to a worker together."""
    return list(lazy_parcels(items, size))


def lazy_parcels(items: Iterable[Item], size: int) -> Iterator[Sequence[Item]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


@contextmanager
def open_jobs(nj: int, scheduler: str | None = None) -> Iterator[Jobs]:
    """Run jobs in `nj` local processes, or on `scheduler`: a Dask address, or a YAML file that describes a cluster."""
    if scheduler is not None:
        from callasr.jobs.cluster import open_cluster

        with open_cluster(str(scheduler), nj) as jobs:
            yield jobs
    elif nj > 1:
        from callasr.jobs.local import LocalWorkers

        with LocalWorkers(nj) as workers:
            yield Jobs(nj, workers.submit)
    else:
        yield Jobs(1)
