"""Vector operations for kernels, on whole blocks of eight lanes.

A range from `low` to `high` means every block that holds a part of it. The lanes are combined in a fixed
order, so results do not depend on the processor. Arrays may be given as `raw` pointers.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8

_BLOCK = ir.VectorType(ir.DoubleType(), LANES)


def padded(size: int) -> int:
    """The size, rounded up to whole blocks."""
    return -(-size // LANES) * LANES


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return (
        array if isinstance(kind, types.CPointer) else context.make_array(kind)(context, builder, array).data
    )


@intrinsic
def raw(_: Any, array: Any) -> Any:
    """The array as a pointer, which spares a hot loop the test for a negative index."""
    return types.CPointer(array.dtype)(array), lambda context, builder, _, values: _data(
        context, builder, array, *values
    )


def _blocks(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Callable[[Any], Any]:
    start = builder.gep(_data(context, builder, kind, array), [offset])
    return lambda lane: builder.bitcast(builder.gep(start, [lane]), _BLOCK.as_pointer())


def _each_block(builder: Any, low: Any, high: Any) -> Any:
    return cgutils.for_range_slice(builder, builder.and_(low, low.type(-LANES)), high, low.type(LANES))


def _spread(builder: Any, scalar: Any) -> Any:
    lane = ir.IntType(32)
    block = builder.insert_element(ir.VectorType(scalar.type, LANES)(ir.Undefined), scalar, lane(0))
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
"""target[to + j] += weight × source[at + j]."""
max_shifted = _accumulator(_greater)
"""target[to + j] = max(target[to + j], weight + source[at + j])."""


@intrinsic
def dot(_: Any, left: Any, at: Any, right: Any, to: Any, low: Any, high: Any) -> Any:
    """Σ left[at + j] × right[to + j]."""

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
    """target[to + j] = value."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        targets = _blocks(context, builder, target, *values[0:2])
        block = _spread(builder, values[2])
        with _each_block(builder, *values[3:]) as (lane, _):
            builder.store(block, targets(lane), align=8)

    return types.void(target, types.int64, types.float64, types.int64, types.int64), build


@intrinsic
def count_up(_: Any, target: Any, to: Any, first: Any) -> Any:
    """target[to + j] = first + j, in one block of 64-bit integers."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        block = _spread(builder, values[2])
        at = builder.gep(_data(context, builder, target, values[0]), [values[1]])
        counted = builder.add(block, block.type(list(range(LANES))))
        builder.store(counted, builder.bitcast(at, block.type.as_pointer()), align=8)

    return types.void(target, types.int64, types.int64), build
