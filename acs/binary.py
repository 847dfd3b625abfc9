"""Binary classification (§2): clump both sides of a relation, then pair the clumps."""

from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from acs import consensus
from acs.arrays import Incidence, Matrix, Membership, as_incidence, masks
from acs.connection import Measure, connections, normalised_rows
from acs.errors import AcsError
from acs.gr import among_connected, gr_clumps

Pairing = Literal["dense", "sparse"]
MAX_PAIRS = 10_000


class Pair(NamedTuple):
    """A clump of the domain and one of the counterdomain, by their positions."""

    domain: int
    counterdomain: int
    observed: float
    """The frequency of the relation between their members."""
    expected: float
    """The same if the two sides were independent."""

    @property
    def density(self) -> float:
        """How dense their connection is, relative to the whole relation: 1 is chance."""
        return self.observed / self.expected


class Binary(NamedTuple):
    """The clumps of a relation's rows and of its columns, and their pairs, the most telling first."""

    domain: Membership
    counterdomain: Membership
    pairs: list[Pair]


def binary_classification(
    relation: Incidence,
    pairing: Pairing = "dense",
    *,
    ratio: float = 1.0,
    measure: Measure = "minima",
    chance: bool = True,
    cores: bool = False,
    most: int = MAX_PAIRS,
    workers: int | None = 1,
) -> Binary:
    """Clump the rows and the columns from every pivot, and pair the clumps, or else their cores."""
    rows = as_incidence(relation)
    domain = side_clumps(rows, measure, chance, cores, workers)
    counterdomain = side_clumps(rows.T, measure, chance, cores, workers)
    return Binary(domain, counterdomain, paired(rows, domain, counterdomain, pairing, ratio, most))


def side_clumps(
    relation: Incidence,
    measure: Measure = "minima",
    chance: bool = True,
    cores: bool = False,
    workers: int | None = 1,
) -> Membership:
    """The GR-clumps, or their cores, of a relation's rows, each row taken as shares of its total.

    A row that shares no column with another is a clump by itself, and an empty row is in none.
    """
    rows = normalised_rows(relation)
    connected, connection = among_connected(connections(rows, measure))
    search = gr_clumps(connection, chance=chance, workers=workers)
    if cores and len(search.clumps):
        search = search._replace(clumps=masks(consensus.cores(connection, search.clumps), len(connection)))
    clumps = search.widened(connected).clumps
    alone = np.flatnonzero(~connected & (np.diff(rows.indptr) > 0))
    if len(alone) and connected.any() and not len(clumps):
        clumps = connected[None]  # Beside the lone rows, the rest is not the universe.
    return np.vstack([clumps, alone[:, None] == np.arange(len(connected))])


def paired(
    relation: Incidence,
    domain: Membership,
    counterdomain: Membership,
    pairing: Pairing = "dense",
    ratio: float = 1.0,
    most: int = MAX_PAIRS,
) -> list[Pair]:
    """The pairs whose density is above `ratio` (dense) or below its inverse (sparse).

    They are ordered by |observed − expected| / √expected, so that a large block goes before a chance cell.
    """
    if pairing not in ("dense", "sparse"):
        raise AcsError(f"unknown pairing {pairing!r}; choose from dense, sparse")
    rows = as_incidence(relation)
    if not (rows.nnz and len(domain) and len(counterdomain)):
        return []
    left, right = sparse.csr_array(domain), sparse.csr_array(counterdomain)
    observed: Matrix = left @ (rows @ counterdomain.T)
    expected = np.outer(left @ rows.sum(axis=1), right @ rows.sum(axis=0) / rows.sum())
    margin = ratio * (1 + 1e-9)
    chosen = observed > expected * margin if pairing == "dense" else observed * margin < expected
    i, j = np.nonzero(chosen & (expected > 0))
    strength = np.abs(observed[i, j] - expected[i, j]) / np.sqrt(expected[i, j])
    best = np.argsort(-strength, kind="stable")[:most]
    i, j = i[best], j[best]
    return list(map(Pair, i.tolist(), j.tolist(), observed[i, j].tolist(), expected[i, j].tolist()))
