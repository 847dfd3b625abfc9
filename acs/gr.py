"""GR-clumps (§8.1, Phase 2). An object's connection to itself counts as zero throughout."""

from typing import Any, NamedTuple

import numpy as np

from acs.arrays import Indices, Mask, Matrix, Membership, Vector, as_connection, first_alike
from acs.errors import AcsError
from acs.settling import settle

EMPTY = -1
UNIVERSE = -2


class GrClumps(NamedTuple):
    """What a search from many first splits found."""

    clumps: Membership
    """Each distinct clump once, in the order found. The empty set and the universe are left out."""
    outcomes: Indices
    """For each start, the clump that it led to, or EMPTY or UNIVERSE."""


def bias(connection: Matrix, clump: Mask) -> Vector:
    """b(x, A) = C(x, A) − C(x, not A) for every object x.

    The diagonal is left out: only then is a sign-stable split a local minimum of F(A).
    """
    signs = np.where(clump, 1.0, -1.0)
    return connection @ signs - connection.diagonal() * signs


def cohesion(connection: Matrix, clump: Mask) -> float:
    """F(A) = A×Ā / (A×A + Ā×Ā). The lower it is, the better A stands apart."""
    across = connection[np.ix_(clump, ~clump)].sum()
    within = connection.sum() - connection.trace() - 2 * across
    return float(across / within) if within > 0 else float("inf")


def pivot_starts(connection: Matrix, pivots: Any = None) -> Membership:
    """The pivot variable method, as we read it: each pivot with all that it is positively connected to."""
    chosen = np.arange(len(connection)) if pivots is None else np.asarray(pivots, dtype=np.int64)
    starts = (connection > 0)[chosen]
    starts[np.arange(len(chosen)), chosen] = True
    return starts


def random_starts(objects: int, count: int, seed: int) -> Membership:
    """Splits by the toss of a coin."""
    return np.random.default_rng(seed).integers(0, 2, (count, objects), dtype=np.bool_)


def gr_clumps(connection: Matrix, starts: Membership | None = None, workers: int | None = 1) -> GrClumps:
    """From each start (by default, each pivot's), move objects by the sign of their bias until none moves.

    Objects are scanned in index order. A bias of zero puts an object inside, as §8.1 defines it, so an
    object that is connected to nothing is in every clump; `acs.classify` sets such objects apart first.
    """
    matrix = as_connection(connection)
    splits = pivot_starts(matrix) if starts is None else np.atleast_2d(np.asarray(starts, dtype=np.bool_))
    if splits.shape[1:] != matrix.shape[1:]:
        raise AcsError(f"a start must say of each of the {len(matrix)} objects whether it is inside")
    distinct, start_of = np.unique(first_alike(splits), return_inverse=True)
    settled = settle(matrix, splits[distinct], workers)
    sizes = settled.sum(axis=1)
    proper = (sizes > 0) & (sizes < len(matrix))
    outcomes = np.where(sizes == 0, EMPTY, UNIVERSE)
    firsts, outcomes[proper] = np.unique(first_alike(settled)[proper], return_inverse=True)
    return GrClumps(settled[firsts], outcomes[start_of])
