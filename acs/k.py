"""K-clumps and component sets (§3; §8.1, Phase 3)."""

from itertools import islice

import numpy as np

from acs.arrays import Indices, Matrix, Membership, as_connection, first_alike, renumbered
from acs.connection import connections
from acs.errors import AcsError

MAX_K_CLUMPS = 100_000
MAX_LINKS = 1_000_000


def component_sets(clumps: Membership) -> list[tuple[int, ...]]:
    """The sets of objects that are in just the same clumps (§3). Objects in no clump are in no set."""
    placed = np.flatnonzero(clumps.any(axis=0))
    return [tuple(group) for group in _groups(placed, first_alike(clumps.T[placed])).values()]


def ordered_by_clump(clumps: Membership) -> tuple[list[int], list[int]]:
    """An order for showing the objects, and the sizes of the component sets as they come in it.

    The largest set is first, and each is followed by the one whose clumps are most like its own.
    """
    sets = component_sets(clumps)
    likeness = connections(clumps.T[[group[0] for group in sets]], "tanimoto")
    chain = [max(range(len(sets)), key=lambda number: len(sets[number]))] if sets else []
    while len(chain) < len(sets):
        likeness[:, chain[-1]] = -1
        chain.append(int(likeness[chain[-1]].argmax()))
    order = [x for number in chain for x in sets[number]] + np.flatnonzero(~clumps.any(axis=0)).tolist()
    return order, [len(sets[number]) for number in chain]


def k_clumps(clumps: Membership, threshold: float = 1.0, cap: int = MAX_K_CLUMPS) -> list[tuple[int, ...]]:
    """Phase 3: the K-clumps of objects, by the Tanimoto value of the GR-clumps that they are in.

    An object in no GR-clump has the value 0/0 with any other, and is left out.
    """
    placed = np.asarray(clumps.any(axis=0))
    return renumbered(threshold_clumps(connections(clumps.T[placed], "tanimoto"), threshold, cap), placed)


def threshold_clumps(connection: Matrix, threshold: float, cap: int = MAX_K_CLUMPS) -> list[tuple[int, ...]]:
    """Kuhns's clumps: each maximal set in which every pair is connected at or above the threshold, sorted.

    Their number can be exponential. Past the cap this raises, since a part of them would be arbitrary.
    """
    linked = as_connection(connection) >= threshold - 1e-12 * abs(threshold)
    np.fill_diagonal(linked, True)
    twins = _groups(np.arange(len(linked)), first_alike(linked))  # Twins are in just the same K-clumps.
    groups = list(twins.values())
    links = np.triu(linked[np.ix_(list(twins), list(twins))], 1)
    if links.sum() > MAX_LINKS:
        raise AcsError(f"more than {MAX_LINKS:,} pairs reach the K threshold {threshold:g}; raise it")
    cliques = _cliques(links, cap + 1)
    if len(cliques) > cap:
        raise AcsError(f"there are more than {cap:,} K-clumps at the threshold {threshold:g}; raise it")
    return sorted(tuple(sorted(x for node in clique for x in groups[node])) for clique in cliques)


def _groups(objects: Indices, keys: Indices) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for x, key in zip(objects.tolist(), keys.tolist(), strict=True):
        groups.setdefault(key, []).append(x)
    return groups


def _cliques(links: Membership, most: int) -> list[list[int]]:
    if not links.any():
        return [[node] for node in range(len(links))]
    import networkx

    graph = networkx.empty_graph(len(links))
    graph.add_edges_from(np.argwhere(links).tolist())
    return list(islice(networkx.find_cliques(graph), most))
