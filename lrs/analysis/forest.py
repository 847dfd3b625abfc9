"""The analyses below the token: of the empty string, and of words as stems and endings.

They do not depend on the sentence, so they are solved once, in one small graph. A node is a class over a
string, and an edge is one way to make it. The graph may have cycles.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.productions import Part, Productions, Terminal
from lrs.analysis.semiring import Semiring, plus, times, zero_of
from lrs.native.arrays import Floats, Indices, Integers, group_offsets, indices, run_starts, runs
from lrs.native.compiling import kernel

TERMINAL = -1
HELPER = -2
_MOST_STEPS = 100_000_000


class Forest(NamedTuple):
    """Nodes as arrays. Node n has the edges from `first_edge[n]` to `first_edge[n + 1]`; tails are alike."""

    kind: Integers
    first_edge: Indices
    edge_weight: Indices
    first_tail: Indices
    tail: Indices
    tail_position: Indices


Edge = tuple[int, int, Terminal | None, Sequence[int], Sequence[int]]
"""A symbol, and one way to make it: the index of the weight, the terminal if it can match other texts too,
and the keys and positions of the tails."""


class Grown(NamedTuple):
    """A forest, and what else is known of its nodes and edges."""

    forest: Forest
    first_node: Integers
    """Where the nodes of each string begin."""
    symbol: Integers
    texts: list[str]
    matched: NDArray[np.object_]
    """The terminal of each edge, or None."""


class Growth:
    """A forest as it is built, a string at a time. The first is the empty string.

    Until it is finished, a node is known by a key: `width` times the number of its string, plus its symbol.
    One more symbol, `morph`, stands for any terminal inside a word.
    """

    def __init__(self, productions: Productions) -> None:
        self.morph, self.width = productions.symbols, productions.symbols + 1
        self._kinds = np.where(np.arange(self.width) < productions.classes, np.arange(self.width), HELPER)
        self._kinds[[*productions.terminals.values(), self.morph]] = TERMINAL
        symbols = sorted(symbol for symbol in productions.nullable if isinstance(symbol, int))
        self.empty: dict[Part, int] = dict(zip(symbols, range(len(symbols)), strict=True))
        """The node over the empty string of each nullable symbol. They are the same in every forest."""
        own: Any = productions.empty
        self.texts = [""]
        self.edges: list[Sequence[Edge]] = [[(left, n, None, parts, at) for left, parts, at, n in own]]

    def add(self, text: str, edges: Sequence[Edge]) -> int:
        """Add a string with its edges, and return its number."""
        self.texts.append(text)
        self.edges.append(edges)
        return len(self.texts) - 1

    def grown(self) -> Grown:
        """The arrays. Nodes are in the order of their keys, and a node's edges in the order they came in."""
        columns: Any = list(zip(*chain.from_iterable(self.edges), strict=True)) or [()] * 5
        symbols, weights, matched, tails, positions = columns
        strings = np.repeat(np.arange(len(self.texts)), indices(map(len, self.edges)))
        keys, node = np.unique(strings * self.width + indices(symbols), return_inverse=True)
        order, sizes = np.argsort(node, kind="stable"), np.fromiter(map(len, tails), np.int64)
        own = runs(run_starts(sizes)[order], sizes[order])
        strings, symbols = np.divmod(keys, self.width)
        forest = Forest(
            self._kinds[symbols],
            group_offsets(node, len(keys)),
            indices(weights)[order],
            run_starts(sizes[order]).astype(np.uint32),
            np.searchsorted(keys, np.fromiter(chain.from_iterable(tails), np.int64)[own]).astype(np.uint32),
            indices(chain.from_iterable(positions))[own],
        )
        return Grown(
            forest,
            np.searchsorted(strings, np.arange(len(self.texts) + 1)),
            symbols,
            list(map(self.texts.__getitem__, strings.tolist())),
            np.fromiter(matched, object)[order],
        )


@kernel
def solve(forest: Forest, ring: Semiring, weights: Floats, nodes: Floats, edges: Floats) -> None:
    """Fill in the least solution of node = ⊕ edges, and edge = its weight ⊗ its tails."""
    for node in range(len(nodes)):
        nodes[node] = zero_of(ring)
    for _ in range(1000 + _MOST_STEPS // (len(edges) + 10)):
        settled = True
        for node in range(len(nodes)):
            total = zero_of(ring)
            for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
                product = weights[edge]
                for tail in range(forest.first_tail[edge], forest.first_tail[edge + 1]):
                    product = times(ring, product, nodes[forest.tail[tail]])
                edges[edge] = product
                total = plus(ring, total, product)
            settled &= total == nodes[node]
            nodes[node] = total
        if settled:
            break


@kernel
def spread(forest: Forest, nodes: Floats, edges: Floats, uses: Floats, counts: Floats) -> None:
    """Hand the expected uses of nodes down to their edges and tails, until none are left, and count edges."""
    for _ in range(1000 + _MOST_STEPS // (len(edges) + 10)):
        settled = True
        for node in range(len(nodes) - 1, -1, -1):
            pending, uses[node] = uses[node], 0.0
            if pending > 1e-30 and nodes[node] > 0:
                settled = False
                for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
                    share = pending * (edges[edge] / nodes[node])
                    counts[edge] += share
                    for tail in range(forest.first_tail[edge], forest.first_tail[edge + 1]):
                        uses[forest.tail[tail]] += share
        if settled:
            break


def derivation_counts(forest: Forest, possible: Sequence[bool]) -> list[int | None]:
    """How many derivations each node has through the possible edges, or None for infinitely many."""
    first_edge, first_tail, tail = (
        forest.first_edge.tolist(),
        forest.first_tail.tolist(),
        forest.tail.tolist(),
    )
    counts: list[int | None] = [None] * len(forest.kind)
    waiting = list(range(len(counts)))
    while True:  # What leads to a cycle waits for ever.
        for node in waiting:
            edges = filter(possible.__getitem__, range(first_edge[node], first_edge[node + 1]))
            factors = [[counts[below] for below in tail[first_tail[e] : first_tail[e + 1]]] for e in edges]
            if not any(None in row for row in factors):
                counts[node] = sum(map(math.prod, factors))
        before, waiting = len(waiting), [node for node in waiting if counts[node] is None]
        if len(waiting) == before:
            return counts
