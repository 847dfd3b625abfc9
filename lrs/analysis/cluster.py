"""Running one function over many shards, on a Dask cluster (§2 a, d).

Work travels as bytes. So the scheduler needs none of our code, and a worker that lacks it says so, where
it would otherwise die in unpickling the task.
"""

import hashlib
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from lrs import limits
from lrs.analysis.workers import Item, Result, Shared, in_order
from lrs.errors import LrsError


class Cluster:
    """The workers of a Dask scheduler. A shard that is lost with its worker is run again on another."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise LrsError("a scheduler needs Dask: install sls1965[dask]") from None
        try:
            self._address, self._client = address, Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise LrsError(f"cannot reach the Dask scheduler at {address}: {error}") from None

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        """function(shared, item) for each item."""
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        client, digest = self._client, code_digest()

        def task(work: bytes, shared: bytes) -> bytes | str:  # Being local, it travels by value.
            try:
                from lrs.analysis import cluster
            except ImportError as error:
                return f"lacks sls1965[dask], or has another version of it ({error})"
            return (
                cluster.run(work, shared)
                if cluster.code_digest() == digest
                else "has another version of sls1965"
            )

        try:
            # Scattered data would die with its worker, but the scheduler can run a task again.
            sent = client.submit(partial(bytes, pickle.dumps(shared)), pure=False)
            futures = (
                client.submit(task, pickle.dumps((function, item)), sent, pure=False) for item in items
            )
            yield from in_order(futures, 4 * max(sum(client.nthreads().values()), 2), self._result)
        except (KilledWorker, CancelledError, OSError) as error:
            raise LrsError(f"the Dask cluster failed: {error}") from None

    def _result(self, future: Any) -> Any:
        manned = time.monotonic()
        while True:
            try:
                answer = future.result(timeout=1)
                break
            except TimeoutError:
                manned = time.monotonic() if self._client.nthreads() else manned
            if time.monotonic() - manned > limits.MAX_WORKERLESS_SECONDS:
                raise LrsError(
                    f"the Dask scheduler at {self._address} has no worker; start one with `dask worker`"
                )
        if isinstance(answer, str):
            raise LrsError(f"a Dask worker of {self._address} {answer}; install this same version there")
        return pickle.loads(answer)

    def close(self) -> None:
        """Leave the scheduler, which goes on running."""
        self._client.close()


@cache
def code_digest() -> str:
    """Equal for equal copies of LRS, whatever their line ends."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"), key=lambda path: path.parts)
    return hashlib.sha256("".join(path.read_text("utf-8") for path in files).encode()).hexdigest()


_unpickled = lru_cache(maxsize=1)(pickle.loads)


def run(work: bytes, shared: bytes) -> bytes:
    """What a worker does for one item."""
    function, item = pickle.loads(work)
    return pickle.dumps(function(_unpickled(shared), item))
