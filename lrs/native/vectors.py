"""Vectors inside a kernel: 64 bytes as one value, of 8 double-precision lanes or 16 single-precision ones.

The compiler vectorises a sum only if it may reorder it, and then the result depends on the processor. Here
the order is spelled out, so the result is the same whatever width the processor has (§2 d).
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

DOUBLES, SINGLES = 8, 16


class _Vector(types.Type):
    def __init__(self, lane: Any) -> None:
        super().__init__(name=f"Vector({lane})")
        self.lane = lane


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _machine_type(kind))


def _machine_type(kind: _Vector) -> Any:
    single = kind.lane == types.float32
    return ir.VectorType(ir.FloatType(), SINGLES) if single else ir.VectorType(ir.DoubleType(), DOUBLES)


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return (
        array if isinstance(kind, types.CPointer) else context.make_array(kind)(context, builder, array).data
    )


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    first = builder.gep(_data(context, builder, signature.args[0], values[0]), [values[1]])
    return builder.bitcast(first, _machine_type(_Vector(signature.args[0].dtype)).as_pointer())


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(order))(order))


@intrinsic
def raw(_: Any, array: Any) -> Any:
    """The array as a pointer, which spares a hot loop the test for a negative index."""
    return types.CPointer(array.dtype)(array), lambda context, builder, _, values: _data(
        context, builder, array, *values
    )


@intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """The vector at a flat position in a contiguous array, or at a `raw` one. Bounds are not checked."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _Vector(array.dtype)(array, types.intp), build


@intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    """The inverse of `load`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(array, types.intp, _Vector(array.dtype)), build


def _spreading(lane: Any) -> Any:
    def spread(_: Any, number: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            kind = _machine_type(signature.return_type)
            first = builder.insert_element(kind(None), values[0], ir.IntType(32)(0))
            return _shuffled(builder, first, [0] * kind.count)

        return _Vector(lane)(lane), build

    return intrinsic(spread)


singles, doubles = _spreading(types.float32), _spreading(types.float64)
"""One number in every lane."""


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, taken by halves."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [sums] = values
        half = lanes = sums.type.count
        while half := half // 2:
            sums = builder.fadd(sums, _shuffled(builder, sums, [lane ^ half for lane in range(lanes)]))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return vector.lane(vector), build


def _lane_by_lane(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def combined(_: Any, first: Any, second: Any) -> Any:
        return first(first, first), lambda context, builder, _, values: combine(builder, *values)

    return intrinsic(combined)


greater = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
"""The greater of each two lanes."""
above = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, a.type(None)))
"""The lanes that pass a floor, with zero in the others."""


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    combine = _lane_by_lane(lambda builder, a, b: getattr(builder, instruction)(a, b))

    @overload(operation)
    def choose(first: Any, second: Any) -> Any:
        def combined(first: Any, second: Any) -> Any:
            return combine(first, second)

        return combined if isinstance(first, _Vector) and first == second else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
