"""The kinds of array that kernels take."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Indices = NDArray[np.uint32]
"""Unsigned, which spares a kernel the check for a negative index."""
signed: Any = np.int64
"""Converts an index, for arithmetic that may pass 32 bits or go below 0."""


def indices(values: Iterable[int]) -> Indices:
    """The values as an array of indices."""
    return np.fromiter(values, np.uint32)


def offsets(sizes: Iterable[int]) -> Indices:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.cumsum([0, *sizes], dtype=np.uint32)


def group_offsets(keys: Indices | Integers, groups: int) -> Indices:
    """Where each group starts, once items are sorted by their keys."""
    return np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=groups))]).astype(np.uint32)


def aligned(size: int) -> Floats:
    """Uninitialised floats that start on a cache line. Memory that is never touched is never taken."""
    space = np.empty(size + 8)
    return space[-space.ctypes.data % 64 // 8 :][:size]


def run_starts(lengths: NDArray[np.integer | np.bool_]) -> Integers:
    """Where runs of these lengths begin, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def runs(starts: Integers, lengths: Integers) -> Integers:
    """start, start + 1, ... for so many places, for each start in turn."""
    return np.repeat(starts - run_starts(lengths)[:-1], lengths) + np.arange(lengths.sum())
