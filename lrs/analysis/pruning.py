"""Probabilities as "heuristic criteria to limit the analysis" (§2 c).

The merit of an item is its best inside probability times how often its state occurs under the grammar. Over
each span, a prefix or a slot is dropped if its merit is more than the beam below the best.
"""

import math
from typing import Any

import numpy as np

from lrs.analysis.chart import Chart
from lrs.analysis.model import Weights
from lrs.analysis.network import Network
from lrs.native.arrays import Floats
from lrs.native.compiling import step

_DEPTH = 40
_LEAST = 1e-12


def frequencies(network: Network, pieces: Floats, start: int) -> Floats:
    """How often each state is expected in the top levels of a tree, given the probabilities of the pieces."""
    states, symbols, prefixes = len(network.parent), network.symbols, network.prefixes
    source = np.repeat(np.arange(prefixes + symbols), np.diff(network.first_piece))
    unary = source >= prefixes
    left = np.where(unary, source - prefixes, network.parent[network.target])
    last = network.last[network.target]
    total = np.zeros(states)
    level: Any = np.zeros(states)
    level[start] = 1.0
    for _ in range(_DEPTH):
        total[:symbols] += level[:symbols]
        used = level[left] * pieces
        level = np.bincount(last, used, states) + np.bincount(source[~unary], used[~unary], states)
        pending = level[symbols:prefixes].copy()
        while pending.any():
            total[symbols:prefixes] += pending
            handed = np.bincount(network.parent[symbols:prefixes], pending, prefixes)
            level[:symbols] += handed[:symbols] + np.bincount(
                network.last[symbols:prefixes], pending, symbols
            )
            pending = handed[symbols:]
        level = level / max(level[:symbols].sum() / 100, 1.0)  # A grammar's trees may grow without end.
    total[prefixes:] = total[network.parent[prefixes:]]
    return total + _LEAST


@step
def least_merit(weights: Weights, chart: Chart, first: int, last: int) -> float:
    """The merit that an item needs, beside those items."""
    best = -math.inf
    for item in range(first, last):
        best = max(best, chart.value[item] + weights.prior[chart.state[item]])
    return best - weights.beam


@step
def prune(weights: Weights, chart: Chart, first: int, last: int, least: float) -> int:
    """Drop the items of too little merit, and return where the others end."""
    for item in range(first, last):
        state, value = chart.state[item], chart.value[item]
        chart.state[first], chart.value[first] = state, value
        first += value + weights.prior[state] >= least
    return first
