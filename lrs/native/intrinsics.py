"""The instructions behind `vectors`."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable


def type_of(name: str) -> Any:
    """Numba's type for one of the intrinsics here."""
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    return cpu_target.typing_context.resolve_value_type(globals()[name])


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
    return ir.VectorType(ir.FloatType(), 16) if single else ir.VectorType(ir.DoubleType(), 8)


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
    return types.CPointer(array.dtype)(array), lambda context, builder, _, values: _data(
        context, builder, array, *values
    )


@intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _Vector(array.dtype)(array, types.intp), build


@intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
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


@intrinsic
def total(_: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [sums] = values
        half = lanes = sums.type.count
        while half := half // 2:
            sums = builder.fadd(sums, _shuffled(builder, sums, [lane ^ half for lane in range(lanes)]))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return vector.lane(vector), build


@intrinsic
def store_run(_: Any, array: Any, start: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.VectorType(ir.IntType(64), 8)
        firsts = _shuffled(builder, builder.insert_element(kind(None), values[2], ir.IntType(32)(0)), [0] * 8)
        address = builder.gep(_data(context, builder, array, values[0]), [values[1]])
        run = builder.add(firsts, kind(list(range(8))))
        builder.store(run, builder.bitcast(address, kind.as_pointer()), align=8)

    return types.void(array, types.intp, types.int64), build


@intrinsic
def passing(_: Any, vector: Any, floor: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *values), ir.IntType(values[0].type.count))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(vector, vector), build


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, values: builder.cttz(
        *values, ir.IntType(1)(1)
    )


def _lane_by_lane(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def combined(_: Any, first: Any, second: Any) -> Any:
        return first(first, first), lambda context, builder, _, values: combine(builder, *values)

    return intrinsic(combined)


def _greater(builder: Any, first: Any, second: Any) -> Any:
    """Not a choice between the two: that becomes a masked store, which is very slow on AMD's processors."""
    kind = first.type
    name = f"llvm.maxnum.v{kind.count}{kind.element.intrinsic_name}"
    maximum = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind, [kind, kind]), name)
    return builder.call(maximum, [first, second], fastmath=("nnan",))


greater = _lane_by_lane(_greater)
above = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, a.type(None)))


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def typer(first: Any, second: Any) -> Any:
        return first if isinstance(first, _Vector) and first == second else None

    type_callable(operation)(lambda _: typer)
    lower_builtin(operation, _Vector, _Vector)(
        lambda context, builder, _, values: getattr(builder, instruction)(*values)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
