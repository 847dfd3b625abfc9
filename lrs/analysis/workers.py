"""Running one function over many shards, on this machine's cores (§2 a, d).

Results come back in the order of the shards, and only a few are under way at once.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from operator import methodcaller
from typing import Any, TypeVar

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
            yield from in_order((pool.submit(function, shared, item) for item in items), 2 * self._workers)
        finally:
            pool.shutdown(cancel_futures=True)

    def close(self) -> None:
        """Nothing outlives a call."""


def in_order(
    futures: Iterable[Any], ahead: int, result: Callable[[Any], Any] = methodcaller("result")
) -> Iterator[Any]:
    """The results of futures that are made as they are asked for."""
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > ahead:
            yield result(waiting.popleft())
    while waiting:
        yield result(waiting.popleft())
