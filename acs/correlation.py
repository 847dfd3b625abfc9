"""Correlations among the resulting classes, and the properties that mark each (Abstract; §2)."""

import numpy as np

from acs.arrays import Incidence, Matrix, Membership, as_incidence
from acs.connection import connections


def correlations(clumps: Membership) -> Matrix:
    """Pearson's φ between each two clumps' memberships. It is 0 for the empty set and the universe."""
    objects = clumps.shape[1]
    sizes = clumps.sum(axis=1, dtype=np.float64)
    spread = np.sqrt(sizes * (objects - sizes))
    excess = objects * connections(clumps, "cooccurrence") - np.outer(sizes, sizes)
    scale = np.outer(spread, spread)
    return np.divide(excess, scale, out=np.zeros_like(excess), where=scale > 0).clip(-1, 1)


def marks(incidence: Incidence, groups: list[tuple[int, ...]], most: int = 5) -> list[tuple[int, ...]]:
    """For each group of objects, the properties that it holds furthest above chance, the furthest first."""
    rows = as_incidence(incidence)
    shares = rows.sum(axis=0) / (rows.sum() or 1)
    found = []
    for group in groups:
        observed = rows[list(group)].sum(axis=0)
        held = np.flatnonzero(observed > observed.sum() * shares * (1 + 1e-9))
        expected = observed.sum() * shares[held]
        order = np.argsort((expected - observed[held]) / np.sqrt(expected), kind="stable")
        found.append(tuple(held[order[:most]].tolist()))
    return found
