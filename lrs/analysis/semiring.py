"""The three arithmetics in which one chart is filled.

A semiring is named by a number: `SUM` adds probabilities, `BEST` keeps the greatest log probability, and a
prime counts modulo itself. Vector operations work on whole blocks of eight lanes in a fixed order, so their
results do not depend on the processor.
"""

import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lrs.analysis.arrays import Floats, step

SUM = 0.0
BEST = -1.0
LANES = 8

_BLOCK = ir.VectorType(ir.DoubleType(), LANES)


def padded(size: int) -> int:
    """The size, rounded up to whole blocks."""
    return -(-size // LANES) * LANES


@step
def zero_of(ring: float) -> float:
    """The weight of what is impossible. Every other weight is greater."""
    return -math.inf if ring < 0 else 0.0


@step
def one_of(ring: float) -> float:
    """The weight of what is certain."""
    return 0.0 if ring < 0 else 1.0


@step
def add_product(ring: float, total: float, a: float, b: float) -> float:
    """total ⊕ a ⊗ b."""
    if ring < 0:
        return a + b if a + b > total else total
    total += a * b
    return total if ring == 0 else total - float(int(total / ring)) * ring


@step
def times(ring: float, a: float, b: float) -> float:
    """a ⊗ b."""
    return a + b if ring < 0 else add_product(ring, 0.0, a, b)


def _blocks(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Callable[[Any], Any]:
    data = context.make_array(kind)(context, builder, array).data
    start = builder.gep(data, [offset])
    return lambda lane: builder.bitcast(builder.gep(start, [lane]), _BLOCK.as_pointer())


def _each_block(builder: Any, low: Any, high: Any) -> Any:
    return cgutils.for_range_slice(builder, builder.and_(low, low.type(-LANES)), high, low.type(LANES))


def _spread(builder: Any, scalar: Any) -> Any:
    lane = ir.IntType(32)
    block = builder.insert_element(_BLOCK(ir.Undefined), scalar, lane(0))
    return builder.shuffle_vector(block, block, ir.VectorType(lane, LANES)([0] * LANES))


def _accumulator(combine: Callable[[Any, Any, Any, Any], Any]) -> Any:
    def typed(_: Any, target: Any, to: Any, source: Any, at: Any, weight: Any, low: Any, high: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
            targets = _blocks(context, builder, target, *values[0:2])
            sources = _blocks(context, builder, source, *values[2:4])
            weights = _spread(builder, values[4])
            with _each_block(builder, *values[5:]) as (lane, _):
                total, term = (builder.load(blocks(lane), align=8) for blocks in (targets, sources))
                builder.store(combine(builder, total, term, weights), targets(lane), align=8)

        index = types.int64
        return types.void(target, index, source, index, types.float64, index, index), build

    return intrinsic(typed)


def _greater(builder: Any, total: Any, term: Any, weights: Any) -> Any:
    product = builder.fadd(term, weights)
    return builder.select(builder.fcmp_ordered(">", product, total), product, total)


add_scaled = _accumulator(lambda builder, total, term, by: builder.fadd(total, builder.fmul(term, by)))
_max_shifted = _accumulator(_greater)


@step
def accumulate(
    ring: float, target: Floats, to: int, source: Floats, at: int, weight: float, low: int, high: int
) -> None:
    """target[to + j] ⊕= weight ⊗ source[at + j], for every j in the blocks that hold low ≤ j < high."""
    if ring < 0:
        _max_shifted(target, to, source, at, weight, low, high)
    elif ring == 0:
        add_scaled(target, to, source, at, weight, low, high)
    else:
        while low < high:
            target[to + low] = add_product(ring, target[to + low], weight, source[at + low])
            low += 1


@intrinsic
def dot(_: Any, left: Any, at: Any, right: Any, to: Any, low: Any, high: Any) -> Any:
    """Σ left[at + j] × right[to + j], over the blocks that hold low ≤ j < high."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lefts = _blocks(context, builder, left, *values[0:2])
        rights = _blocks(context, builder, right, *values[2:4])
        total = cgutils.alloca_once_value(builder, _BLOCK([0.0] * LANES))
        with _each_block(builder, *values[4:]) as (lane, _):
            product = builder.fmul(builder.load(lefts(lane), align=8), builder.load(rights(lane), align=8))
            builder.store(builder.fadd(builder.load(total), product), total)
        lanes = builder.load(total)
        for half in (4, 2, 1):
            turned = ir.VectorType(ir.IntType(32), LANES)([lane ^ half for lane in range(LANES)])
            lanes = builder.fadd(lanes, builder.shuffle_vector(lanes, lanes, turned))
        return builder.extract_element(lanes, ir.IntType(32)(0))

    return types.float64(left, types.int64, right, types.int64, types.int64, types.int64), build


@intrinsic
def fill(_: Any, target: Any, to: Any, value: Any, low: Any, high: Any) -> Any:
    """target[to + j] = value, for every j in the blocks that hold low ≤ j < high."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        targets = _blocks(context, builder, target, *values[0:2])
        block = _spread(builder, values[2])
        with _each_block(builder, *values[3:]) as (lane, _):
            builder.store(block, targets(lane), align=8)

    return types.void(target, types.int64, types.float64, types.int64, types.int64), build
