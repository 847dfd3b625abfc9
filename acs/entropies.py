"""Connection entropy (§3)."""

import numpy as np
from numpy.typing import ArrayLike

from acs.arrays import Matrix


def entropy(weights: ArrayLike) -> float:
    """H = −Σ p log₂ p, the p being the positive weights as shares of their sum. With none it is 0."""
    values = np.asarray(weights, dtype=np.float64)
    shares = values[values > 0]
    shares /= shares.sum()
    parts = (shares[low : low + 65536] for low in range(0, len(shares), 65536))
    return abs(float(sum((p * np.log2(np.maximum(p, 1e-300))).sum() for p in parts)))


def connection_entropy(connection: Matrix) -> float:
    """The entropy in bits of the connections between distinct objects, each pair counted once."""
    return entropy(connection[~np.tri(len(connection), dtype=np.bool_)])
