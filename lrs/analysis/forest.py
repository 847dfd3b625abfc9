"""The analyses below the token: of the empty string, and of words as stems and endings.

They do not depend on the sentence, so they are solved once, in one small graph. A node is a class over a
string, and an edge is one way to make it. The graph may have cycles.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lrs.analysis.arrays import Floats, Indices, Integers, indices, kernel, offsets
from lrs.analysis.semiring import add_product, one_of, times, zero_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lrs.analysis.productions import Part, Productions

TERMINAL = -1
HELPER = -2
_MOST_STEPS = 100_000_000


class Edge(NamedTuple):
    """One way to make a node."""

    weight: int
    tails: Sequence[int] = ()
    positions: Sequence[int] = ()
    spelling: float = 1.0
    """What the scoring distribution charges for the letters that a pattern matched."""
    unlisted: bool = False
    """A fallback pattern matched it."""


class Node(NamedTuple):
    """A class, a `TERMINAL` or a `HELPER` over a string."""

    kind: int
    text: str
    edges: list[Edge]


class Forest(NamedTuple):
    """Nodes as arrays. Node n has the edges from `first_edge[n]` to `first_edge[n + 1]`; tails are alike."""

    kind: Integers
    first_edge: Indices
    edge_weight: Indices
    first_tail: Indices
    tail: Indices
    tail_position: Indices


def kind_of(productions: Productions, symbol: int) -> int:
    """What a node for that symbol is."""
    return symbol if symbol < productions.classes else HELPER


def empty_nodes(productions: Productions) -> tuple[list[Node], dict[Part, int]]:
    """The nodes over the empty string, which begin every forest, and the node of each nullable symbol."""
    symbols = sorted(symbol for symbol in productions.nullable if isinstance(symbol, int))
    numbers: dict[Part, int] = {symbol: number for number, symbol in enumerate(symbols)}
    nodes = [Node(kind_of(productions, symbol), "", []) for symbol in symbols]
    for left, parts, positions, weight in productions.phrases + productions.joins if nodes else []:
        if productions.nullable.issuperset(parts):
            nodes[numbers[left]].edges.append(Edge(weight, [numbers[part] for part in parts], positions))
    return nodes, numbers


def forest_of(nodes: list[Node]) -> Forest:
    """The nodes as arrays."""
    edges = [edge for node in nodes for edge in node.edges]
    return Forest(
        np.array([node.kind for node in nodes], np.int64),
        offsets([len(node.edges) for node in nodes]),
        indices([edge.weight for edge in edges]),
        offsets([len(edge.tails) for edge in edges]),
        indices([tail for edge in edges for tail in edge.tails]),
        indices([position for edge in edges for position in edge.positions]),
    )


@kernel
def solve(forest: Forest, ring: float, weights: Floats, nodes: Floats, edges: Floats) -> None:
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
                total = add_product(ring, total, product, one_of(ring))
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
                counts[node] = sum(map(math.prod, factors))  # type: ignore[arg-type]
        before, waiting = len(waiting), [node for node in waiting if counts[node] is None]
        if len(waiting) == before:
            return counts
