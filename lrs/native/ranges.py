"""Many runs of consecutive numbers in one flat array."""

import numpy as np
from numpy.typing import NDArray


def offsets(lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """Where runs of these lengths begin, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def runs(starts: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """start, start + 1, ... for so many places, for each start in turn."""
    return np.repeat(starts - offsets(lengths)[:-1], lengths) + np.arange(lengths.sum())
