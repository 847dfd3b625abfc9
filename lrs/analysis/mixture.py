"""The scoring distribution, by which all grammars are compared. It is frozen: do not tune it.

P(sentence) = (1 − λ) P(the start class derives it) + λ P(fragments make it). A sequence of fragments goes on
with probability 1/2 each time. A fragment is a bare spelled word, or as likely a class, uniformly chosen.
"""

import math
from typing import NamedTuple

import numpy as np

from lrs.analysis.chart import PREFIXES, SYMBOLS, Chart, symbol_value
from lrs.analysis.lattice import Lattice
from lrs.analysis.semiring import INSIDE, Semiring, zero_of
from lrs.native.arrays import Indices
from lrs.native.compiling import kernel, step

FRAGMENTS = 2.0**-7
"""λ."""
GUESS = 2.0**-10
"""The share of its probability that a rule for a word sets aside for unknown words."""

BEFORE, AFTER = -2, -1


class Mixture(NamedTuple):
    """Weights in log₂, but for `shown`."""

    start: int
    whole: float
    broken: float
    """The weight of being fragments, and of their end."""
    fragment: float
    """The weight of one more fragment, of any one class."""
    bare: float
    """The weight of one more fragment that is a bare word, but for its spelling."""
    shown: Indices
    """For each symbol, 1 if it may be a fragment."""
    last_resort: bool = False
    """Fragments are considered only where there is no full parse."""


def scoring_mixture(start: int, classes: int, symbols: int) -> Mixture:
    """The mixture of the scoring distribution."""
    shown = (np.arange(symbols) < classes).astype(np.uint32)
    return Mixture(
        start, math.log2(1 - FRAGMENTS), math.log2(FRAGMENTS / 2), -math.log2(4 * classes), -2.0, shown
    )


def printing_mixture(start: int, inline: list[bool], symbols: int) -> Mixture:
    """The grammar alone; where it fails, fragments that can be shown, with the fewest bare words."""
    mixture = scoring_mixture(start, len(inline), symbols)
    mixture.shown[: len(inline)] = np.logical_not(inline)
    return mixture._replace(whole=0.0, bare=-1e4, last_resort=True)


@step
def log_weight(ring: Semiring, chart: Chart, value: float, start: int, end: int) -> float:
    """The true log₂ of a value that the chart holds over that span."""
    if ring.viterbi:
        return value
    return math.log2(value) - (chart.shift[start] - chart.shift[end]) if value > 0 else -math.inf


@step
def _log_add(ring: Semiring, a: float, b: float) -> float:
    low, high = min(a, b), max(a, b)
    return high if ring.viterbi or not low > high - 60 else high + math.log2(1 + np.exp2(low - high))


@kernel
def mix(
    mixture: Mixture, lattice: Lattice, ring: Semiring, tokens: Indices, chart: Chart
) -> tuple[float, float]:
    """After `inside`: the log₂ weight of the start class over the sentence, and that of the whole mixture."""
    length, zero, cover = len(tokens), zero_of(ring), chart.cover
    parsed = log_weight(ring, chart, symbol_value(chart, mixture.start, 0, length, zero), 0, length)
    if mixture.last_resort and parsed > -math.inf:
        for position in range(length + 1):
            cover[BEFORE, position] = -math.inf
        return parsed, mixture.whole + parsed
    cover[BEFORE, 0] = mixture.broken
    for end in range(1, length + 1):
        total = cover[BEFORE, end - 1] + mixture.bare + lattice.bare[tokens[end - 1]]
        for start in range(end):
            value = zero
            for item in range(chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]):
                if mixture.shown[chart.state[item]]:
                    value = max(value, chart.value[item]) if ring.viterbi else value + chart.value[item]
            cover[start, end] = mixture.fragment + log_weight(ring, chart, value, start, end)
            total = _log_add(ring, total, cover[BEFORE, start] + cover[start, end])
        cover[BEFORE, end] = total
    return parsed, _log_add(ring, mixture.whole + parsed, cover[BEFORE, length])


@step
def cover_backwards(mixture: Mixture, lattice: Lattice, tokens: Indices, chart: Chart) -> None:
    """After `mix`, in `INSIDE`: fill in the weight of the fragments after each position."""
    length, cover = len(tokens), chart.cover
    cover[AFTER, length] = 0.0
    for start in range(length - 1, -1, -1):
        total = cover[AFTER, start + 1] + mixture.bare + lattice.bare[tokens[start]]
        for end in range(start + 1, length + 1 if cover[BEFORE, length] > -math.inf else 0):
            total = _log_add(INSIDE, total, cover[start, end] + cover[AFTER, end])
        cover[AFTER, start] = total
