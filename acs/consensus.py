"""Cores: the groups that overlapping clumps are made of. They are not in the paper.

Any union of natural groups is a GR-clump, so pivots seldom find one group alone. Component sets do part the
groups, but noise chips them: one stray membership gives an object a set of its own.
"""

from collections.abc import Callable

import numpy as np

from acs.arrays import Indices, Matrix, Membership, Vector, first_alike
from acs.connection import chance_factors

Rows = Callable[[int], Vector]
"""An object's connections less chance, scaled to lie within ±1. The whole matrix is never held."""


def cores(connection: Matrix, clumps: Membership) -> list[tuple[int, ...]]:
    """A partition of the objects, in order of first members.

    Component sets are joined, the closest on average first, up to the point at which being together
    correlates best with being connected above chance. Then each object in turn moves to the core that it is
    most connected to, until none moves.
    """
    factors = chance_factors(connection.sum(axis=1) - connection.diagonal())
    reach = max(connection.max(initial=0), factors.max(initial=0) ** 2) or 1.0

    def row(x: int) -> Vector:
        corrected = (connection[x] - factors[x] * factors) / reach
        corrected[x] = 0.0
        return corrected

    labels = first_alike(clumps.T)
    if labels.any():
        labels = _settled(row, _joined(row, labels))
    return sorted(tuple(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels))


def _joined(row: Rows, sets: Indices) -> Indices:
    from scipy.cluster.hierarchy import fcluster, linkage

    n = len(sets)
    distances = np.empty(n * (n - 1) // 2)  # 0 within a component set, else 2 less the connection.
    filled, together, within, total = 0, 0, 0.0, 0.0
    for x in range(n):
        likeness, same = row(x)[x + 1 :], sets[x + 1 :] == sets[x]
        distances[filled : filled + len(same)] = np.where(same, 0, 2 - likeness)
        filled, together = filled + len(same), together + int(same.sum())
        within, total = within + likeness[same].sum(), total + likeness.sum()
    tree = linkage(distances, "average")
    joins = tree[:-1][(tree[:-1, 2] > 0) & (tree[:-1, 2] < 2)]
    # After each join: how many pairs are together, and the sum of their connections above the mean.
    sizes = np.append(np.ones(n), tree[:, 3])
    added = sizes[joins[:, 0].astype(int)] * sizes[joins[:, 1].astype(int)]
    pairs = np.cumsum([together, *added])
    excess = np.cumsum([within, *(added * (2 - joins[:, 2]))]) - pairs * total / filled
    correlation = excess / np.sqrt(np.maximum(pairs * (filled - pairs), 1))
    return fcluster(tree, [0, *joins[:, 2]][correlation.argmax()], "distance") - 1


def _settled(row: Rows, labels: Indices) -> Indices:
    pull = np.zeros((labels.max() + 1, len(labels)))
    for x, label in enumerate(labels):
        pull[label] += row(x)
    moved = True
    while moved:
        moved = False
        for x in range(len(labels)):
            best = pull[:, x].argmax()
            if pull[best, x] > pull[labels[x], x] + 1e-9:
                corrected = row(x)
                pull[labels[x]] -= corrected
                pull[best] += corrected
                labels[x], moved = best, True
    return labels
