"""The semirings in which one chart is filled."""

import math
from typing import NamedTuple

from lrs.analysis.rows import add_scaled, max_shifted
from lrs.native.arrays import Floats
from lrs.native.compiling import step


class Semiring(NamedTuple):
    """Weights are added and multiplied, unless it is the Viterbi one."""

    viterbi: bool = False
    """Weights are logarithms, and of two the greater is kept."""
    scaled: bool = False
    """Spans are scaled against underflow."""
    modulus: float = 0.0
    """A prime below 2¹⁶, by which each value is reduced once it is complete."""
    cap: float = 0.0
    """The most that a complete value may be."""


INSIDE = Semiring(scaled=True)
VITERBI = Semiring(viterbi=True)
CAPPED = Semiring(cap=2.0**480)


@step
def zero_of(ring: Semiring) -> float:
    """The weight of what is impossible. Every other weight is greater."""
    return -math.inf if ring.viterbi else 0.0


@step
def plus(ring: Semiring, a: float, b: float) -> float:
    """a ⊕ b."""
    return (a if a > b else b) if ring.viterbi else a + b


@step
def times(ring: Semiring, a: float, b: float) -> float:
    """a ⊗ b."""
    return a + b if ring.viterbi else a * b


@step
def accumulate(
    ring: Semiring, target: Floats, to: int, source: Floats, at: int, weight: float, low: int, high: int
) -> None:
    """target[to + j] ⊕= weight ⊗ source[at + j], for every j in the vectors that hold low ≤ j < high."""
    if ring.viterbi:
        max_shifted(target, to, source, at, weight, low, high)
    else:
        add_scaled(target, to, source, at, weight, low, high)


@step
def reduce(ring: Semiring, values: Floats, first: int, last: int) -> None:
    """Take the remainders of some values, or cap them, if the semiring asks for it."""
    while first < last and (ring.modulus or ring.cap):
        value, modulus = values[first], ring.modulus
        values[first] = value - float(int(value / modulus)) * modulus if modulus else min(value, ring.cap)
        first += 1
