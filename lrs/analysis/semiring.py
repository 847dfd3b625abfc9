"""The arithmetics in which one chart is filled.

A semiring is named by a number. `SUM` adds probabilities, and `BEST` keeps the greatest log probability. The
others add as `SUM` does, without its scaling, and `reduce` each value once it is complete: a prime below 2¹⁶
counts modulo itself, and `CAPPED` keeps values from overflowing.
"""

import math

from lrs.analysis.arrays import Floats
from lrs.analysis.blocks import add_scaled, max_shifted
from lrs.analysis.kernels import step

SUM = 0.0
BEST = -1.0
CAPPED = 2.0**480


@step
def zero_of(ring: float) -> float:
    """The weight of what is impossible. Every other weight is greater."""
    return -math.inf if ring < 0 else 0.0


@step
def plus(ring: float, a: float, b: float) -> float:
    """a ⊕ b."""
    return (a if a > b else b) if ring < 0 else a + b


@step
def times(ring: float, a: float, b: float) -> float:
    """a ⊗ b."""
    return a + b if ring < 0 else a * b


@step
def accumulate(
    ring: float, target: Floats, to: int, source: Floats, at: int, weight: float, low: int, high: int
) -> None:
    """target[to + j] ⊕= weight ⊗ source[at + j], for every j in the blocks that hold low ≤ j < high."""
    if ring < 0:
        max_shifted(target, to, source, at, weight, low, high)
    else:
        add_scaled(target, to, source, at, weight, low, high)


@step
def reduce(ring: float, values: Floats, first: int, last: int) -> None:
    """Take the remainders of some values, or cap them, if the semiring asks for it."""
    while ring > 0 and first < last:
        value = values[first]
        values[first] = min(value, ring) if ring == CAPPED else value - float(int(value / ring)) * ring
        first += 1
