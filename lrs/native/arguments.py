"""The arguments of a kernel as machine words: 8 bytes to a number, with tuples laid out flat.

An array is its address, its shape and its strides. `references` reads the words back.
"""

from ctypes import c_ssize_t
from typing import Any, NamedTuple

import numpy as np

C_ORDER, F_ORDER, WRITEABLE = 0x1, 0x2, 0x400
_FLAGS = C_ORDER | F_ORDER | WRITEABLE
_DATA = object.__basicsize__
"""NumPy's binary interface has an array's address right after the header. `ctypes.data` is far slower."""

Kind = Any
"""What code is compiled for: a number's type, an `ArrayKind`, or a tuple's class and its members' kinds."""


class ArrayKind(NamedTuple):
    """Equal to the plain tuple that `flatten` makes."""

    dtype: np.dtype[Any]
    dimensions: int
    flags: int


def flatten(values: tuple[Any, ...], words: list[Any]) -> Kind:
    """Append the words of a tuple, and return its kind."""
    kinds: list[Kind] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            flags = value.flags.num & _FLAGS
            # What is in both orders, as any vector is, needs no code of its own.
            kinds.append((value.dtype, value.ndim, flags & ~F_ORDER if flags & C_ORDER else flags))
            words.append(c_ssize_t.from_address(id(value) + _DATA).value)
            words += value.shape
            words += value.strides
        elif isinstance(value, tuple):
            kinds.append(flatten(value, words))
        else:
            kinds.append(type(value))
            words.append(bool(value) if type(value) is np.bool_ else value)
    return tuple(kinds)


def array_kind(kind: Kind) -> ArrayKind | None:
    """None for a number or a tuple."""
    return ArrayKind(*kind) if isinstance(kind, tuple) and isinstance(kind[0], np.dtype) else None


def codes(kind: Kind) -> str:
    """A letter of `struct` for each word."""
    if array := array_kind(kind):
        return "q" * (1 + 2 * array.dimensions)
    if isinstance(kind, tuple):
        return "".join(map(codes, kind[1:]))
    if not issubclass(kind, int | float | np.number | np.bool_):
        raise TypeError(f"a kernel takes numbers, arrays and tuples of them, and not {kind.__name__}")
    return {"f": "d", "u": "Q"}.get(np.dtype(kind).kind, "q")


def description(kind: Kind) -> str:
    """The same in every process."""
    if array := array_kind(kind):
        return f"{array.dtype.str} {array.dimensions} {array.flags}"
    if isinstance(kind, tuple):
        names = getattr(kind[0], "_fields", ())
        return f"{kind[0].__name__}{names}({', '.join(map(description, kind[1:]))})"
    return np.dtype(kind).str
