"""Running one function over many shards, on this machine's cores (§2 a, d).

Results come back in the order of the shards, and only a few are under way at once.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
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
        self,
        function: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        ahead: int = 0,
    ) -> Iterator[Result]:
        """function(shared, item) for each item. So many more may be begun `ahead`."""
        if self._workers == 1:
            yield from (function(shared, item) for item in items)
            return
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(self._workers)
        try:
            futures = (pool.submit(function, shared, item) for item in items)
            yield from in_order(futures, 2 * self._workers + ahead)
        finally:
            pool.shutdown(cancel_futures=True)

    def close(self) -> None:
        """Nothing outlives a call."""


def in_order(
    futures: Iterable[Any], ahead: int, result: Callable[[Any], Any] = methodcaller("result")
) -> Iterator[Any]:
    """The results of futures that are made as they are asked for. An error in making one waits its turn."""
    waiting: deque[Any] = deque()
    remaining, failure = iter(futures), None
    while True:
        try:
            waiting.extend(islice(remaining, ahead + 1 - len(waiting)))
        except Exception as error:
            remaining, failure = iter(()), error
        if not waiting:
            break
        yield result(waiting.popleft())
    if failure:
        raise failure
