"""The exact number of parses, by the inside pass over other weights.

One pass finds whether a parse can go round a cycle, which makes infinitely many. One more counts in floating
point, which gives the leading bits. Any others come from its remainders modulo primes.
"""

import math
from copy import copy
from functools import cache
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.backtrace import KIND, START, STOP
from lrs.analysis.forest import derivation_counts
from lrs.analysis.model import Model, Weights
from lrs.analysis.semiring import INSIDE, VITERBI, Semiring
from lrs.analysis.survey import Findings, Shard, survey
from lrs.analysis.weights import Compiled, Weighting
from lrs.native.arrays import Floats

_SURE_BITS = 36
"""The leading bits of a count that survive rounding, in the chart and in its logarithm."""


@cache
def _prime(rank: int) -> int:
    """Primes from 2¹⁶ down, so that a sum of two million products of remainders is exact as a float."""
    below = _prime(rank - 1) if rank else 2**16 + 1
    return next(n for n in count(below - 2, -2) if all(n % d for d in range(3, math.isqrt(n) + 1, 2)))


def _weighed(ring: Semiring, counts: list[int | None]) -> Floats:
    """Numbers of ways as weights. None is infinity: positive in `VITERBI`, and otherwise left out."""
    if ring.viterbi:
        return np.array([1.0 if n is None else 0.0 if n else -math.inf for n in counts])
    return np.array(
        [min(n or 0, 2**1000) if ring.scaled else (n or 0) % int(ring.modulus) for n in counts], float
    )


class PieceCounts:
    """In how many ways each piece applies, given the ways to leave its parts empty."""

    def __init__(self, compiled: Compiled, best: Weighting) -> None:
        self._compiled = compiled
        network, weights = compiled.network, best.phrases
        empty = derivation_counts(compiled.empties, (best.empty_edges > -math.inf).tolist())
        possible = weights.pieces > -math.inf
        self.counts: list[int | None] = possible.astype(int).tolist()
        for piece, node in zip(*(side.tolist() for side in compiled.left_out), strict=True):
            so_far, more = self.counts[piece], empty[node]
            self.counts[piece] = so_far and more and so_far * more
        self.cyclic = np.zeros(network.symbols + 1, bool)
        """The symbols that lead back to themselves. The last entry serves a leaf's kind, -1."""
        for column, symbol in enumerate(network.raised.tolist()):
            row = network.closure_row[symbol]
            if row >= 0 and weights.closure[row + column] > -math.inf:
                self.cyclic[symbol] = True
                for piece in range(*network.first_piece[network.prefixes + symbol :][:2]):
                    self.counts[piece] = None if possible[piece] else 0
        self.endless = None in self.counts
        self._weights: dict[Semiring, Weights] = {}

    def weights(self, ring: Semiring) -> Weights:
        """The counts in that semiring."""
        if ring not in self._weights:
            self._weights[ring] = self._compiled.closed(ring, _weighed(ring, self.counts))
        return self._weights[ring]


class Counter:
    """Counts the parses that have a positive probability under a model in `VITERBI`."""

    def __init__(self, pieces: PieceCounts, model: Model) -> None:
        self._pieces, self._model = pieces, model
        nodes = derivation_counts(model.forest, (model.weights.edges > -math.inf).tolist())
        self._entries = [nodes[node] for node in model.lattice.node.tolist()]
        self._models: dict[Semiring, Model] = {}

    def without(self, entries: NDArray[np.bool_]) -> Self:
        """The same, as if the lattice lacked those entries."""
        other = copy(self)
        other._entries, other._models = np.where(entries, 0, np.array(self._entries, object)).tolist(), {}
        return other

    def count(self, shard: Shard, best: Findings) -> list[int | float]:
        """The number of parses of each sentence, given one best derivation for each that was not skipped."""
        parsed = best.parsed > -math.inf
        looping = self._pieces.cyclic[best.rows[:, KIND]] & (best.rows[:, START] < best.rows[:, STOP])
        bounds = best.first_row[np.append(0, np.cumsum(shard.draws))]
        endless = parsed & (np.diff(np.append(0, np.cumsum(looping))[bounds]) > 0)
        if self._pieces.endless or None in self._entries:
            endless |= self._pass(VITERBI, shard, parsed & ~endless) > 0
        counts: list[int | float] = [math.inf if flag else 0 for flag in endless.tolist()]
        bits = self._pass(INSIDE, shard, parsed & ~endless)
        finite = np.flatnonzero(np.isfinite(bits)).tolist()
        remainders, moduli = dict.fromkeys(finite, 0), dict.fromkeys(finite, 1)
        for prime in map(_prime, count()):
            unsure = [n for n in finite if bits[n] - _SURE_BITS > math.log2(moduli[n])]
            if not unsure:
                break
            logs = self._pass(
                Semiring(modulus=float(prime)), shard, np.isin(np.arange(len(bits)), unsure)
            ).tolist()
            for n in unsure:
                missing = round(2 ** logs[n]) - remainders[n]
                remainders[n] += moduli[n] * (missing * pow(moduli[n], -1, prime) % prime)
                moduli[n] *= prime
        for n in finite:
            shift = max(int(bits[n]) - 52, 0)
            estimate = round(2 ** float(bits[n] - shift)) << shift
            counts[n] = estimate + (remainders[n] - estimate + moduli[n] // 2) % moduli[n] - moduli[n] // 2
        return counts

    def _pass(self, ring: Semiring, shard: Shard, wanted: NDArray[np.bool_]) -> Floats:
        if not wanted.any():
            return np.full(len(wanted), -math.inf)
        if ring not in self._models:
            weights = self._pieces.weights(ring)._replace(entries=_weighed(ring, self._entries))
            self._models[ring] = self._model._replace(weights=weights)
        return survey(self._models[ring], shard.only(wanted)).parsed
