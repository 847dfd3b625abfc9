"""GR-clumps (§8.1, Phase 2). An object's connection to itself counts as zero throughout."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from acs.arrays import Indices, Mask, Matrix, Membership, Vector, as_connection, first_alike
from acs.connection import chance_factors
from acs.errors import AcsError
from acs.settling import TIE, settle

EMPTY = -1
UNIVERSE = -2


class GrClumps(NamedTuple):
    """What a search from many first splits found."""

    clumps: Membership
    """Each distinct clump once, in the order found. The empty set and the universe are left out."""
    outcomes: Indices
    """For each start, the clump that it led to, or EMPTY or UNIVERSE."""

    @property
    def trivial(self) -> tuple[int, int]:
        """How many starts led to the empty set, and how many to the universe."""
        return int((self.outcomes == EMPTY).sum()), int((self.outcomes == UNIVERSE).sum())

    def widened(self, searched: Mask) -> "GrClumps":
        """The same clumps in a larger universe, of which only some objects were searched."""
        clumps = np.zeros((len(self.clumps), len(searched)), dtype=np.bool_)
        clumps[:, searched] = self.clumps
        return GrClumps(clumps, self.outcomes)


def bias(connection: Matrix, clump: Mask) -> Vector:
    """b(x, A) = C(x, A) − C(x, not A) for every object x.

    The diagonal is left out: only then is a sign-stable split a local minimum of F(A).
    """
    signs = np.where(clump, 1.0, -1.0)
    return connection @ signs - connection.diagonal() * signs


def cohesion(connection: Matrix, clumps: Membership) -> Vector:
    """F(A) = A×Ā / (A×A + Ā×Ā) for each clump. The lower it is, the better A stands apart."""
    inside = np.atleast_2d(clumps).astype(np.float64)
    across = np.einsum("ax,ax->a", inside @ connection, 1 - inside)
    within = connection.sum() - connection.trace() - 2 * across
    return np.divide(across, within, out=np.full(len(inside), np.inf), where=within > 0)


def among_connected(connection: Matrix) -> tuple[Mask, Matrix]:
    """The objects that are connected to another, and their matrix. The diagonal is zeroed in place."""
    np.fill_diagonal(connection, 0.0)
    connected = np.asarray(connection.any(axis=1))
    return connected, connection if connected.all() else connection[np.ix_(connected, connected)]


def pivot_starts(connection: Matrix, pivots: Iterable[int] | None = None, chance: bool = False) -> Membership:
    """The pivot variable method, as we read it: each pivot with all that it is positively connected to."""
    n = len(connection)
    chosen = list(range(n) if pivots is None else pivots)
    factors = chance_factors(connection.sum(axis=1) - connection.diagonal()) if chance else np.zeros(n)
    starts = np.empty((len(chosen), n), dtype=np.bool_)
    for start, pivot in zip(starts, chosen, strict=True):
        np.greater(connection[pivot], factors[pivot] * (1 + TIE) * factors if chance else 0, out=start)
        start[pivot] = True
    return starts


def random_starts(objects: int, count: int, seed: int) -> Membership:
    """Splits by the toss of a coin."""
    return np.random.default_rng(seed).integers(0, 2, (count, objects), dtype=np.bool_)


def gr_clumps(
    connection: Matrix, starts: Membership | None = None, *, chance: bool = False, workers: int | None = 1
) -> GrClumps:
    """From each start (by default, each pivot's), move objects by the sign of their bias until none moves.

    Objects are scanned in index order. A bias of zero puts an object inside, as §8.1 defines it, so an
    object that is connected to nothing is in every clump; `acs.classify` sets such objects apart first.
    `chance` searches `less_chance(connection)` without building it.
    """
    matrix = as_connection(connection)
    starts = pivot_starts(matrix, chance=chance) if starts is None else starts
    splits = np.atleast_2d(np.asarray(starts, dtype=np.bool_))
    if splits.shape[1:] != matrix.shape[1:]:
        raise AcsError(f"a start must say of each of the {len(matrix)} objects whether it is inside")
    distinct, start_of = np.unique(first_alike(splits), return_inverse=True)
    settled = settle(matrix, splits[distinct], chance, workers)
    sizes = settled.sum(axis=1)
    proper = (sizes > 0) & (sizes < len(matrix))
    outcomes = np.where(sizes == 0, EMPTY, UNIVERSE)
    firsts, outcomes[proper] = np.unique(first_alike(settled)[proper], return_inverse=True)
    return GrClumps(settled[firsts], outcomes[start_of])
