"""A kernel's arguments, read from the words that `arguments` lays out.

Numba would pass a named tuple of arrays by value, as seven parameters for each array, and the compiler would
spend most of its time on them. For the chart it is one pointer, and a member is read where it is named.
"""

import zlib
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model

from lrs.native.arguments import C_ORDER, F_ORDER, WRITEABLE, Kind, array_kind, codes, description

WORD = ir.IntType(64)
WORD_TYPES = {"d": types.float64, "q": types.int64, "Q": types.uint64}


class _Reference(types.Type):
    def __init__(self, kind: Kind) -> None:
        super().__init__(f"{kind[0].__name__}_{zlib.crc32(description(kind).encode())}")
        self.members = dict(zip(kind[0]._fields, placed(kind, by_reference=True), strict=True))


@register_model(_Reference)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, reference: _Reference) -> None:
        super().__init__(manager, reference, WORD.as_pointer())


@infer_getattr
class _Members(AttributeTemplate):
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:
        return reference.members[name][0] if name in reference.members else None


@lower_getattr_generic(_Reference)
def _member(context: Any, builder: Any, reference: _Reference, words: Any, name: str) -> Any:
    return read(context, builder, words, *reference.members[name])


def placed(kind: Kind, by_reference: bool) -> list[tuple[Any, Kind, int]]:
    """Numba's type, the kind and the first word of each member of a tuple."""
    members, at = [], 0
    for member in kind[1:]:
        members.append((_type(member, by_reference), member, at))
        at += len(codes(member))
    return members


def _type(kind: Kind, by_reference: bool) -> Any:
    if array := array_kind(kind):
        order = "C" if array.flags & C_ORDER else "F" if array.flags & F_ORDER else "A"
        return types.Array(from_dtype(array.dtype), array.dimensions, order, not array.flags & WRITEABLE)
    if not isinstance(kind, tuple):
        return from_dtype(np.dtype(kind))
    if by_reference and hasattr(kind[0], "_fields") and any(isinstance(member, tuple) for member in kind[1:]):
        return _Reference(kind)
    return types.BaseTuple.from_types([_type(member, by_reference) for member in kind[1:]], kind[0])


def read(context: Any, builder: Any, words: Any, of_type: Any, kind: Kind, at: int) -> Any:
    """The value whose first word is words[at]."""

    def word(offset: int, machine_type: Any = WORD) -> Any:
        address = builder.gep(words, [WORD(at + offset)], inbounds=True)
        value = builder.load(builder.bitcast(address, machine_type.as_pointer()))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))  # So it may leave a loop.
        return value

    if isinstance(of_type, _Reference):
        return builder.gep(words, [WORD(at)], inbounds=True)
    if isinstance(of_type, types.Array):
        axes = range(1, 1 + of_type.ndim)
        shape, strides = [word(axis) for axis in axes], [word(of_type.ndim + axis) for axis in axes]
        fields = {
            "nitems": reduce(builder.mul, shape) if shape else WORD(1),
            "itemsize": WORD(kind[0].itemsize),
            "data": word(0, context.get_data_type(of_type.dtype).as_pointer()),
            "shape": cgutils.pack_array(builder, shape, WORD),
            "strides": cgutils.pack_array(builder, strides, WORD),
        }
        model = context.data_model_manager[of_type]
        array = model.get_value_type()(None)
        for name, value in fields.items():
            array = builder.insert_value(array, value, model.get_field_position(name))
        return array
    if isinstance(kind, tuple):
        members = [
            read(context, builder, words, one, its, at + offset)
            for one, (_, its, offset) in zip(of_type, placed(kind, False), strict=True)
        ]
        return context.make_tuple(builder, of_type, members)
    wide = WORD_TYPES[codes(kind)]
    return context.cast(builder, word(0, context.get_value_type(wide)), wide, of_type)


def write(context: Any, builder: Any, words: Any, of_type: Any, value: Any) -> str:
    """Store a kernel's result, and return the `struct` letters of its words. A tuple's end in a space."""
    is_tuple = isinstance(of_type, types.BaseTuple)
    numbers = [] if of_type == types.none else [(of_type, value)]
    letters = ""
    for at, (own, number) in enumerate(
        zip(of_type, cgutils.unpack_tuple(builder, value), strict=True) if is_tuple else numbers
    ):
        own = types.unliteral(own)
        if not isinstance(own, types.Number | types.Boolean):
            raise TypeError(f"a kernel that makes no array returns only numbers, and not {own}")
        wide = "d" if isinstance(own, types.Float) else "Q" if own == types.uint64 else "q"
        stored = own if own == types.boolean else WORD_TYPES[wide]
        address = builder.bitcast(builder.gep(words, [WORD(at)]), context.get_data_type(stored).as_pointer())
        context.pack_value(builder, stored, context.cast(builder, number, own, stored), address)
        letters += "?7x" if own == types.boolean else wide
    return letters + " " * is_tuple
