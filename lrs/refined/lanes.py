"""Sixteen single-precision numbers as one value inside a kernel.

The compiler vectorises a sum only if it may reorder it, and then the result depends on the processor. Here
the order is spelled out, so the result is the same whatever width the processor has (§2 d).
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), _VECTOR.as_pointer())


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), LANES), order))


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """The sixteen numbers from a flat position in a contiguous float32 array. Bounds are not checked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (_lanes(array, types.intp), generate) if array.dtype == types.float32 else None


@intrinsic
def store(typing: Any, array: Any, start: Any, value: Any) -> Any:
    """The inverse of `load`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, types.intp, _lanes), generate) if array.dtype == types.float32 else None


@intrinsic
def spread(typing: Any, number: Any) -> Any:
    """One number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), arguments[0], ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * LANES)

    return _lanes(types.float32), generate


@intrinsic
def total(typing: Any, value: Any) -> Any:
    """The sum of the lanes, taken by halves."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [vector] = arguments
        for half in (8, 4, 2, 1):
            vector = builder.fadd(vector, _shuffled(builder, vector, [lane ^ half for lane in range(LANES)]))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(_lanes), generate


@intrinsic
def above(typing: Any, value: Any, floor: Any) -> Any:
    """The lanes that pass a floor, with zero in the others."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), arguments[0], ir.Constant(_VECTOR, None))

    return _lanes(_lanes, _lanes), generate


def _lane_by_lane(operation: Callable, instruction: str) -> None:
    @intrinsic
    def combine(typing: Any, first: Any, second: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda context, builder, _, both: getattr(builder, instruction)(*both)

    @overload(operation)
    def choose(first: Any, second: Any) -> Any:
        def combined(first: Any, second: Any) -> Any:
            return combine(first, second)

        return combined if first == second == _lanes else None


_lane_by_lane(operator.add, "fadd")
_lane_by_lane(operator.sub, "fsub")
_lane_by_lane(operator.mul, "fmul")
_lane_by_lane(operator.truediv, "fdiv")
