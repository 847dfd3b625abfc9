"""§8 in plain NumPy, one formula at a time."""

from itertools import combinations, product

import numpy as np


def connections(rows, measure="minima"):
    found = np.zeros((len(rows), len(rows)))
    for i, a in enumerate(rows):
        if measure in ("minima", "tanimoto"):
            part, whole = np.minimum(a, rows).sum(1), np.maximum(a, rows).sum(1) if measure != "minima" else 1
        else:
            part, whole = rows @ a, np.sqrt((a @ a) * (rows**2).sum(1)) if measure == "cosine" else 1
        found[i] = part / np.where(whole > 0, whole, 1)
    return found


def hollow(connection):
    return connection - np.diag(connection.diagonal())


def less_chance(connection):
    degrees = hollow(connection).sum(1)
    return hollow(connection - np.outer(degrees, degrees) / (degrees.sum() or 1))


def settled(connection, start):
    """The connection's diagonal must be zero."""
    signs = np.where(start, 1.0, -1.0)
    bias, tie = connection @ signs, -1e-11 * connection.max(initial=0)
    moved = True
    while moved:
        moved = False
        for x in range(len(signs)):
            wanted = 1.0 if bias[x] >= tie else -1.0
            if wanted != signs[x]:
                signs[x], moved = wanted, True
                bias += 2 * wanted * connection[x]
    return signs > 0


def gr_clumps(connection, pivots=None):
    connection, n = hollow(connection), len(connection)
    starts = ((connection[pivot] > 1e-12) | (np.arange(n) == pivot) for pivot in pivots or range(n))
    ends = dict.fromkeys(tuple(np.flatnonzero(settled(connection, start)).tolist()) for start in starts)
    return [clump for clump in ends if 0 < len(clump) < n]


def splits(n):
    return map(np.array, product([False, True], repeat=n))


def is_stable(connection, clump):
    """The definition by bias."""
    bias = hollow(connection) @ np.where(clump, 1, -1)
    return bool(((bias >= -1e-9) == clump).all())


def cohesion(connection, clump):
    c = hollow(connection)
    within = c[clump][:, clump].sum() + c[~clump][:, ~clump].sum()
    return c[clump][:, ~clump].sum() / within if within else np.inf


def is_local_minimum(connection, clump):
    """The definition by F(A)."""
    neighbours = clump ^ np.eye(len(clump), dtype=bool)
    return all(cohesion(connection, other) >= cohesion(connection, clump) - 1e-9 for other in neighbours)


def k_clumps(similarity, threshold):
    n = len(similarity)
    sets = [set(np.flatnonzero(split).tolist()) for split in splits(n) if split.any()]
    whole = [s for s in sets if all(similarity[i, j] >= threshold - 1e-12 for i, j in combinations(s, 2))]
    return sorted(tuple(sorted(s)) for s in whole if not any(s < other for other in whole))
