"""Running one function over many shards, on this machine's cores or on a Dask cluster (§2 a, d).

Results come back in the order of the shards, and only a few are under way at once.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from lrs.errors import LrsError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


class Threads:
    """Local workers. The kernels hold no lock, so threads serve, and share one copy of the grammar."""

    def __init__(self, workers: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._workers = workers or cores or 1

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        """function(shared, item) for each item."""
        if self._workers == 1:
            yield from (function(shared, item) for item in items)
            return
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(self._workers)
        try:
            yield from _in_order((pool.submit(function, shared, item) for item in items), 2 * self._workers)
        finally:
            pool.shutdown(cancel_futures=True)

    def close(self) -> None:
        """Nothing outlives a call."""


class Cluster:
    """The workers of a Dask scheduler. A shard that is lost with its worker is run again on another."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise LrsError("a scheduler needs Dask: install sls1965[dask]") from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise LrsError(f"cannot reach the Dask scheduler at {address}: {error}") from None

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        """function(shared, item) for each item."""
        from concurrent.futures import CancelledError
        from functools import partial

        from distributed import KilledWorker

        # Scattered data would die with its worker, but the scheduler can run a task again. Closures keep Dask
        # from looking for its own keys and tasks inside our tuples.
        client = self._client
        try:
            sent = client.submit(partial(_same, shared), pure=False)
            futures = (client.submit(partial(_call, function, item), sent, pure=False) for item in items)
            yield from _in_order(futures, 4 * max(sum(client.nthreads().values()), 2))
        except (KilledWorker, CancelledError, OSError) as error:
            raise LrsError(f"the Dask cluster failed: {error}") from None

    def close(self) -> None:
        """Leave the scheduler, which goes on running."""
        self._client.close()


def _same(shared: Shared) -> Shared:
    return shared


def _call(function: Callable[[Shared, Item], Result], item: Item, shared: Shared) -> Result:
    return function(shared, item)


def _in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
