"""Exchange in a finished tree: a word moves to the class that is best for its whole path and its prefixes.

A tree of whole classes cannot make the cuts that single words can: a word that fits two classes about as well
may be in the one on the wrong side of the first bit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from acs.compiling import kernel
from acs.tags.annealing import BITS
from acs.tags.bigrams import LEAST_GAIN, Bigrams, gather, move, move_gain, release
from acs.tags.exchange import CANDIDATES, Offers, Screen, estimate, prepared, refresh, rounds, shortlist
from acs.tags.items import Graph
from acs.tags.stream import Indices


class Depth(NamedTuple):
    """The classes of one depth, and what their information weighs."""

    graph: Graph
    table: Bigrams
    screen: Screen
    prefixes: Indices
    """For each whole path, its class at this depth."""
    weight: float


def exchanged_in_tree(graph: Graph, classes: Indices, paths: Sequence[str], first: float) -> Indices:
    """Move words until settled.

    Whole paths weigh 1, with their spelling. The `first` bit weighs so much, and each next one half that.
    """
    table, screen, offers = prepared(graph, classes, CANDIDATES)
    whole = Depth(graph, table, screen, np.arange(len(paths)), 1.0)
    unspelled = graph._replace(
        trait_starts=np.zeros_like(graph.trait_starts), priors=graph.priors[:0], weights=graph.weights[:0]
    )
    levels, longest = [], max(map(len, paths))
    for depth in range(1, BITS + 1):
        prefixes = np.unique([path[:depth] for path in paths], return_inverse=True)[1]
        weight = first / 2 ** (depth - 1) * (depth < longest)  # Whole paths do not count twice.
        levels.append(Depth(unspelled, *prepared(unspelled, prefixes[classes], 0)[:2], prefixes, weight))
    every, extents = (whole, *levels), np.zeros(BITS + 1, np.int64)
    return rounds(lambda words: _sweep(every, words, offers, extents), table, offers, settle=True)


@kernel
def _sweep(levels: tuple[Depth, ...], items: Indices, offers: Offers, extents: Indices) -> int:
    """As in exchange, with estimates and gains summed over the levels. The first has the whole paths."""
    moved, first, whole = 0, np.int64(0), levels[0]
    for item in items:
        for at in range(len(levels)):
            graph, table, screen, prefixes, weight = levels[at]
            extents[at] = gather(graph, table, item)
            estimate(graph, table, screen, item, extents[at])
            for path in range(len(prefixes) if at else 0):
                whole.screen.estimates[path] += weight * screen.estimates[prefixes[path]]
        source = np.int64(whole.table.columns[item])
        best, target = -np.inf, source
        for place in range(shortlist(whole.graph, whole.table, whole.screen, item)):
            gain, candidate = 0.0, whole.screen.candidates[place]
            for at in range(len(levels)):
                graph, table, _, prefixes, weight = levels[at]
                if prefixes[candidate] != prefixes[source]:
                    gain += weight * move_gain(graph, table, item, extents[at], prefixes[candidate], first)
            if gain > best:
                best, target = gain, candidate
        offers.targets[item], offers.gains[item] = target, best
        moves = best > LEAST_GAIN and whole.table.totals[source, 0] > whole.graph.totals[item, 0]
        moved += moves
        for at in range(len(levels)):
            graph, table, screen, prefixes, _ = levels[at]
            if moves and prefixes[target] != prefixes[source]:
                move(graph, table, item, extents[at], prefixes[target], first)
                refresh(graph, table, screen, item, extents[at], prefixes[source])
                refresh(graph, table, screen, item, extents[at], prefixes[target])
            release(table, extents[at])
    return moved
