"""Operations on the chart's rows, a whole vector at a time.

A range from `low` to `high` means every vector that holds a part of it. Arrays may be given `raw`.
"""

from lrs.native.arrays import Floats
from lrs.native.compiling import step
from lrs.native.vectors import DOUBLES, doubles, greater, load, store, total

LANES = DOUBLES


def padded(size: int) -> int:
    """The size, rounded up to whole vectors."""
    return -(-size // LANES) * LANES


@step
def add_scaled(target: Floats, to: int, source: Floats, at: int, weight: float, low: int, high: int) -> None:
    """target[to + j] += weight × source[at + j]."""
    lane = low & -LANES
    while lane < high:
        store(target, to + lane, load(target, to + lane) + load(source, at + lane) * doubles(weight))
        lane += LANES


@step
def max_shifted(target: Floats, to: int, source: Floats, at: int, weight: float, low: int, high: int) -> None:
    """target[to + j] = max(target[to + j], weight + source[at + j])."""
    lane = low & -LANES
    while lane < high:
        store(target, to + lane, greater(load(source, at + lane) + doubles(weight), load(target, to + lane)))
        lane += LANES


@step
def dot(left: Floats, at: int, right: Floats, to: int, low: int, high: int) -> float:
    """Σ left[at + j] × right[to + j]."""
    sums, lane = doubles(0.0), low & -LANES
    while lane < high:
        sums = sums + load(left, at + lane) * load(right, to + lane)
        lane += LANES
    return total(sums)


@step
def fill(target: Floats, to: int, value: float, low: int, high: int) -> None:
    """target[to + j] = value."""
    lane = low & -LANES
    while lane < high:
        store(target, to + lane, doubles(value))
        lane += LANES
