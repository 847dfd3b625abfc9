"""The exact number of parses, by the inside pass over other weights.

One pass finds whether a parse can go round a cycle, which makes infinitely many. One more counts in floating
point, which is exact below 2⁵³. A greater count is put together from its remainders modulo primes.
"""

from __future__ import annotations

import math
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from lrs.analysis.forest import derivation_counts
from lrs.analysis.semiring import BEST, SUM
from lrs.analysis.survey import Shard, survey

if TYPE_CHECKING:
    from collections.abc import Callable

    from lrs.analysis.arrays import Floats
    from lrs.analysis.weights import Compiled, Model

_SURELY_EXACT_BITS = 40
"""Below this, a count survives the round trip through its logarithm."""


@cache
def _prime(rank: int) -> int:
    """Primes from 2²⁵ down, so that a product and a sum of remainders are exact as floats."""
    below = _prime(rank - 1) if rank else 2**25 + 1
    return next(n for n in count(below - 2, -2) if all(n % d for d in range(3, math.isqrt(n) + 1, 2)))


class Counter:
    """Counts the parses that have a positive probability under a model in `BEST`."""

    def __init__(self, compiled: Compiled, model: Model) -> None:
        self._compiled, self._model = compiled, model
        network, weights = model.network, model.weights
        nodes = derivation_counts(model.forest, (weights.edges > -math.inf).tolist())
        self._entries = [nodes[node] for node in model.lattice.node.tolist()]
        self._pieces: list[int | None] = (weights.pieces > -math.inf).astype(int).tolist()
        for piece, node in zip(*(side.tolist() for side in compiled.left_out), strict=True):
            so_far, more = self._pieces[piece], nodes[node]
            self._pieces[piece] = so_far and more and so_far * more if so_far is not None else None
        for column, symbol in enumerate(network.raised.tolist()):
            if (
                network.closure_row[symbol] >= 0
                and weights.closure[network.closure_row[symbol] + column] > -math.inf
            ):
                for piece in range(*network.first_piece[network.prefixes + symbol :][:2]):
                    self._pieces[piece] = None if self._pieces[piece] != 0 else 0
        self._endless = None in self._pieces or None in self._entries
        self._models: dict[float, Model] = {}

    def count(self, shard: Shard) -> list[int | float]:
        """The number of parses of each sentence, all of which have one unless they are skipped."""
        counts: list[int | float] = [0] * len(shard.draws)
        wanted = shard.occurrences > 0
        if self._endless:
            endless = (
                self._pass(BEST, lambda n: 1.0 if n is None else 0.0 if n else -math.inf, shard, wanted) > 0
            )
            counts = [math.inf if flag else 0 for flag in endless.tolist()]
            wanted &= ~endless
        bits = self._pass(SUM, lambda n: float(min(n or 0, 2**1000)), shard, wanted)
        small = wanted & (bits < _SURELY_EXACT_BITS)
        for sentence in np.flatnonzero(small).tolist():
            counts[sentence] = round(2 ** bits[sentence])
        wanted &= ~small & np.isfinite(bits)
        modulus = 1
        for prime in map(_prime, count()):
            if not wanted.any():
                break
            logs = self._pass(prime, lambda n, prime=prime: (n or 0) % prime, shard, wanted)  # type: ignore[misc]
            for sentence in np.flatnonzero(wanted).tolist():
                missing = round(2 ** logs[sentence]) - counts[sentence]
                counts[sentence] += modulus * (missing * pow(modulus, -1, prime) % prime)
            modulus *= prime
            wanted &= bits + 1 > math.log2(modulus)
        return counts

    def _pass(
        self, ring: float, weigh: Callable[[int | None], float], shard: Shard, wanted: np.ndarray
    ) -> Floats:
        if not wanted.any():
            return np.full(len(wanted), -math.inf)
        if ring not in self._models:
            pieces, entries = (
                np.array(list(map(weigh, counts)), float) for counts in (self._pieces, self._entries)
            )
            self._models[ring] = self._model._replace(
                weights=self._compiled.closed(float(ring), pieces, entries)
            )
        shard = shard._replace(occurrences=wanted.astype(np.int64), draws=np.zeros_like(shard.draws))
        return survey(self._models[ring], shard).parsed
