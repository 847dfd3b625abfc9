"""Vectors inside a kernel: 64 bytes as one value, of 8 double-precision lanes or 16 single-precision ones.

The compiler vectorises a sum only if it may reorder it, and then the result depends on the processor. Here
the order is spelled out, so the result is the same whatever width the processor has (§2 d). Vectors take
+, -, * and /, lane by lane.
"""

from typing import Any

DOUBLES, SINGLES = 8, 16


class _Instruction:
    """Stands for its namesake in `intrinsics`, which is imported only when a kernel is compiled."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *_: Any) -> Any:
        raise TypeError(f"{self._name} works only inside a kernel")

    @property
    def _numba_type_(self) -> Any:
        from lrs.native.intrinsics import type_of

        return type_of(self._name)


raw = _Instruction("raw")
"""raw(array): the array as a pointer, which spares a hot loop the test for a negative index."""
load = _Instruction("load")
"""load(array, start): the vector at a flat position in a contiguous or `raw` array. Bounds are unchecked."""
store = _Instruction("store")
"""store(array, start, vector): the inverse of `load`."""
singles, doubles = _Instruction("singles"), _Instruction("doubles")
"""One number in every lane."""
total = _Instruction("total")
"""total(vector): the sum of the lanes, taken by halves."""
greater = _Instruction("greater")
"""greater(vector, other): the greater of each two lanes, of which none may be NaN."""
above = _Instruction("above")
"""above(vector, floor): the lanes that pass a floor, with zero in the others."""
passing = _Instruction("passing")
"""passing(vector, floor): a bit for each lane that passes the floor."""
lowest_bit = _Instruction("lowest_bit")
"""lowest_bit(bits): the number of the lowest that is set. There must be one."""
store_run = _Instruction("store_run")
"""store_run(array, start, first): put first, first + 1, ... in 8 places of an array of 64-bit integers."""
