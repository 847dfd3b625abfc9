"""Cores: the groups that overlapping clumps are made of. They are not in the paper.

Any union of natural groups is a GR-clump, so pivots seldom find one group alone. Component sets do part the
groups, but noise chips them: one stray membership gives an object a set of its own.
"""

import numpy as np

from acs.arrays import Indices, Matrix, Membership, first_alike
from acs.connection import less_chance


def cores(connection: Matrix, clumps: Membership) -> list[tuple[int, ...]]:
    """A partition of the objects, in order of first members.

    Component sets are joined, the closest on average first, up to the point at which being together
    correlates best with being connected above chance. Then each object in turn moves to the core that it is
    most connected to, until none moves.
    """
    corrected = less_chance(connection)
    labels = first_alike(clumps.T)
    if labels.any():
        labels = _settled(corrected, _joined(corrected, labels))
    return sorted(tuple(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels))


def _joined(corrected: Matrix, sets: Indices) -> Indices:
    from scipy.cluster.hierarchy import fcluster, linkage

    n, reach = len(sets), max(corrected.max(), -corrected.min()) or 1.0
    upper = ~np.tri(n, dtype=np.bool_)
    likeness, given = corrected[upper] / reach, np.equal.outer(sets, sets)[upper]
    tree = linkage(np.where(given, 0, 2 - likeness), "average")
    # After each join: how many pairs are together, and the sum of their connections above the mean.
    sizes = np.append(np.ones(n), tree[:, 3])
    joins = tree[tree[:, 2] > 0][:-1]
    joins = joins[joins[:, 2] < 2]
    added = sizes[joins[:, 0].astype(int)] * sizes[joins[:, 1].astype(int)]
    pairs = np.cumsum([given.sum(), *added])
    excess = np.cumsum([likeness[given].sum(), *(added * (2 - joins[:, 2]))]) - pairs * likeness.mean()
    correlation = excess / np.sqrt(np.maximum(pairs * (len(likeness) - pairs), 1))
    return fcluster(tree, [0, *joins[:, 2]][correlation.argmax()], "distance") - 1


def _settled(corrected: Matrix, labels: Indices) -> Indices:
    pull = np.zeros((labels.max() + 1, len(labels)))
    for x, row in enumerate(corrected):
        pull[labels[x]] += row
    margin = 1e-9 * corrected.max()
    moved = True
    while moved:
        moved = False
        for x, row in enumerate(corrected):
            best = pull[:, x].argmax()
            if pull[best, x] > pull[labels[x], x] + margin:
                pull[labels[x]] -= row
                pull[best] += row
                labels[x], moved = best, True
    return labels
