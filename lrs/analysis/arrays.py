"""The kinds of array that kernels take, and how kernels are compiled."""

from collections.abc import Iterable

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Indices = NDArray[np.uint32]
"""Unsigned, which spares a kernel the check for a negative index."""

# No kernel allocates, so none needs Numba's reference counting, which costs two atomic operations for every
# array of every tuple that is passed.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
kernel = njit(cache=True, **_OPTIONS)
step = njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
"""A part of a kernel, which only kernels can call."""
routine = njit(no_cpython_wrapper=True, **_OPTIONS)
"""A step that is too large to inline."""


def indices(values: Iterable[int]) -> Indices:
    """The values as an array of indices."""
    return np.fromiter(values, np.uint32)


def offsets(sizes: Iterable[int]) -> Indices:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.cumsum([0, *sizes], dtype=np.uint32)


def group_offsets(keys: Indices, groups: int) -> Indices:
    """Where each group starts, once items are sorted by their keys."""
    return np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=groups))]).astype(np.uint32)


def aligned(size: int) -> Floats:
    """Uninitialised floats that start on a cache line. Memory that is never touched is never taken."""
    space = np.empty(size + 8)
    return space[-space.ctypes.data % 64 // 8 :][:size]
