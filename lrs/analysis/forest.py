"""The analyses below the token: of the empty string, and of words as stems and endings.

They do not depend on the sentence, so they are solved once, in one small graph. A node is a class over a
string, and an edge is one way to make it. The graph may have cycles.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrs.analysis.productions import Part, Productions
from lrs.analysis.semiring import Semiring, plus, times, zero_of
from lrs.native.arrays import Floats, Indices, Integers, group_offsets, indices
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


class Growth:
    """A forest as it is built, in flat lists, which cost the garbage collector nothing."""

    def __init__(self, productions: Productions) -> None:
        self.kinds: list[int] = []
        self.texts: list[str] = []
        self._edges: list[int] = []
        self._tails: list[int] = []
        self._positions: list[int] = []
        self.spelling: dict[int, float] = {}
        """By edge: what the scoring distribution charges for the letters that a terminal matched."""
        self.unlisted: list[int] = []
        """The edges that a fallback pattern matched."""
        symbols = sorted(symbol for symbol in productions.nullable if isinstance(symbol, int))
        self.empty: dict[Part, int] = {
            s: self.node(s if s < productions.classes else HELPER, "") for s in symbols
        }
        """The node over the empty string of each nullable symbol. They are the same in every forest."""
        for left, parts, positions, weight in productions.empty:
            self.edge(self.empty[left], weight, [self.empty[part] for part in parts], positions)

    def node(self, kind: int, text: str) -> int:
        """Add a class, a `TERMINAL` or a `HELPER` over a string."""
        self.kinds.append(kind)
        self.texts.append(text)
        return len(self.texts) - 1

    def edge(self, node: int, weight: int, tails: Sequence[int] = (), positions: Sequence[int] = ()) -> int:
        """Add one way to make a node."""
        self._edges += (node, weight, len(self._tails))
        self._tails += tails
        self._positions += positions
        return len(self._edges) // 3 - 1

    def forest(self) -> tuple[Forest, Integers]:
        """The arrays, and the number that each of their edges was added under."""
        node, weight, first = np.array(self._edges, np.uint32).reshape(-1, 3).T
        order = np.argsort(node, kind="stable")
        owner = np.repeat(np.argsort(order), np.diff(first, append=len(self._tails)))
        tails = np.argsort(owner, kind="stable")
        return Forest(
            np.array(self.kinds, np.int64),
            group_offsets(node, len(self.kinds)),
            weight[order],
            group_offsets(owner, len(order)),
            indices(self._tails)[tails],
            indices(self._positions)[tails],
        ), order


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
