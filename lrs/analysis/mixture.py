"""The scoring distribution, by which all grammars are compared. It is frozen: do not tune it.

P(sentence) = (1 − λ) P(the start class derives it) + λ P(fragments make it). A sequence of fragments goes on
with probability 1/2 each time. A fragment is a bare spelled word, or as likely a class, uniformly chosen.
"""

import math
from typing import NamedTuple

import numpy as np

from lrs.analysis.chart import PREFIXES, SYMBOLS, Chart, symbol_value
from lrs.analysis.context import NO_CONTEXT
from lrs.analysis.lattice import Lattice
from lrs.analysis.semiring import INSIDE, Semiring, plus, zero_of
from lrs.native.arrays import Floats, Indices, Integers
from lrs.native.compiling import kernel, step
from lrs.native.vectors import raw

FRAGMENTS = 2.0**-7
"""λ."""
GUESS = 2.0**-10
"""The share of its probability that a rule for a word sets aside for unknown words."""

_TERMS, BEFORE, AFTER = -3, -2, -1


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
    context: Integers = NO_CONTEXT
    """Then the chart may first be filled for full parses alone, by these `neighbours`."""


def scoring_mixture(start: int, classes: int, symbols: int) -> Mixture:
    """The mixture of the scoring distribution."""
    shown = (np.arange(symbols) < classes).astype(np.uint32)
    return Mixture(
        start, math.log2(1 - FRAGMENTS), math.log2(FRAGMENTS / 2), -math.log2(4 * classes), -2.0, shown
    )


def printing_mixture(start: int, inline: list[bool], symbols: int, context: Integers) -> Mixture:
    """The grammar alone; where it fails, fragments that can be shown, with the fewest bare words."""
    mixture = scoring_mixture(start, len(inline), symbols)
    mixture.shown[: len(inline)] = np.logical_not(inline)
    return mixture._replace(whole=0.0, bare=-1e4, last_resort=True, context=context)


@step
def log_weight(ring: Semiring, chart: Chart, value: float, start: int, end: int) -> float:
    """The true log₂ of a value that the chart holds over that span."""
    if ring.viterbi:
        return value
    return math.log2(value) - (chart.shift[start] - chart.shift[end]) if value > 0 else -math.inf


@step
def _log_sum(ring: Semiring, terms: Floats, count: int) -> float:
    most, total = -math.inf, 0.0
    for at in range(count):
        most = max(most, raw(terms)[at])
    if ring.viterbi or most == -math.inf:
        return most
    for at in range(count):
        total += np.exp2(raw(terms)[at] - most) if raw(terms)[at] > most - 60 else 0.0
    return most + math.log2(total)


@kernel
def mix(
    mixture: Mixture, lattice: Lattice, ring: Semiring, tokens: Indices, chart: Chart
) -> tuple[float, float]:
    """After `inside`: the log₂ weight of the start class over the sentence, and that of the whole mixture."""
    length, zero, cover, terms = len(tokens), zero_of(ring), chart.cover, chart.cover[_TERMS]
    parsed = log_weight(ring, chart, symbol_value(chart, mixture.start, 0, length, zero), 0, length)
    if mixture.last_resort and parsed > -math.inf:
        for position in range(length + 1):
            cover[BEFORE, position] = -math.inf
        return parsed, mixture.whole + parsed
    cover[BEFORE, 0] = mixture.broken
    for end in range(1, length + 1):
        terms[end] = cover[BEFORE, end - 1] + mixture.bare + lattice.bare[tokens[end - 1]]
        for start in range(end):
            value = zero
            for item in range(chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]):
                own = raw(chart.value)[item] if raw(mixture.shown)[raw(chart.state)[item]] else zero
                value = plus(ring, value, own)
            cover[start, end] = mixture.fragment + log_weight(ring, chart, value, start, end)
            terms[start] = cover[BEFORE, start] + cover[start, end]
        cover[BEFORE, end] = _log_sum(ring, terms, end + 1)
    terms[0], terms[1] = mixture.whole + parsed, cover[BEFORE, length]
    return parsed, _log_sum(ring, terms, 2)


@step
def cover_backwards(mixture: Mixture, lattice: Lattice, tokens: Indices, chart: Chart) -> None:
    """After `mix`, in `INSIDE`: fill in the weight of the fragments after each position."""
    length, cover, terms = len(tokens), chart.cover, chart.cover[_TERMS]
    cover[AFTER, length] = 0.0
    for start in range(length - 1, -1, -1):
        count = length - start if cover[BEFORE, length] > -math.inf else 0
        terms[0] = cover[AFTER, start + 1] + mixture.bare + lattice.bare[tokens[start]]
        for at in range(1, count + 1):
            terms[at] = cover[start, start + at] + cover[AFTER, start + at]
        cover[AFTER, start] = _log_sum(INSIDE, terms, count + 1)
