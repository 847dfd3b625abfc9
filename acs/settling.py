"""The search for a GR-clump: move one object at a time by the sign of its bias."""

import numpy as np
from numba import njit

from acs.arrays import Matrix, Membership

TIE = 1e-12
"""A bias within this share of an object's connections is zero, but for rounding."""


def settle(connection: Matrix, splits: Membership, workers: int | None) -> Membership:
    """Where each split comes to rest."""
    settled = np.array(splits, order="C")
    _settle(connection, settled)
    return settled


@njit(cache=True, nogil=True)
def _settle(connection: Matrix, splits: Membership) -> None:
    n = len(connection)
    level = np.zeros(n)
    for x in range(n):
        for y in range(n):
            if x != y:
                level[x] += (connection[x, y] - TIE * abs(connection[x, y])) / 2
    for clump in splits:
        inside = np.zeros(n)
        held = np.zeros(n, np.bool_)
        first = moved = True
        while moved:
            moved = first
            for x in range(n):
                wanted = clump[x] if first else inside[x] >= level[x]
                if wanted != held[x]:
                    held[x] = clump[x] = wanted
                    moved = True
                    own, sign, row = inside[x], 1.0 if wanted else -1.0, connection[x]
                    for y in range(n):
                        inside[y] += sign * row[y]
                    inside[x] = own
            first = False
