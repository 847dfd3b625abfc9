"""One more bit for every tag: each class divides in two (McMahon & Smith §2).

While a bit is decided, the members of class c are in 3c or 3c + 1, or wait in 3c + 2. Only those three rows
of the table exist at a time, so 16 bits need no more memory than one.
"""

from typing import NamedTuple

import numpy as np

from acs.compiling import kernel
from acs.tags.bigrams import (
    LEAST_GAIN,
    Bigrams,
    classes_in,
    enter,
    gather,
    move,
    move_gain,
    release,
    table_of,
    try_move,
)
from acs.tags.items import Graph, grouped
from acs.tags.stream import Indices

WAITING = 2


class Nodes(NamedTuple):
    """The members of each class, in rising order."""

    starts: Indices
    members: Indices


def best_moves(graph: Graph, classes: Indices, bits: Indices) -> Indices:
    """The published search (Figure 1): flip the bit that gains most, until none gains."""
    nodes, table = _prepared(graph, classes, bits)
    _best_moves(graph, table, nodes)
    return classes_in(table) % 3


def placed(graph: Graph, classes: Indices, bits: Indices) -> Indices:
    """The second search: the first items have their bits, and each of the rest in turn takes its best."""
    nodes, table = _prepared(
        graph, classes, np.pad(bits, (0, len(classes) - len(bits)), constant_values=WAITING)
    )
    _divide(graph, table, nodes, np.zeros((0, len(classes)), np.int64), 0)
    return classes_in(table) % 3


def divided(graph: Graph, classes: Indices, leaders: int, tries: int, random: np.random.Generator) -> Indices:
    """The quick search: each class's first members take any move that gains, from several random starts."""
    nodes, table = _prepared(graph, classes, np.full(len(classes), WAITING))
    _divide(graph, table, nodes, random.integers(2, size=(tries, len(classes))), leaders)
    return classes_in(table) % 3


def redivided(
    graph: Graph, classes: Indices, bits: Indices, tries: int, random: np.random.Generator
) -> Indices:
    """Search again, now that each class sees how the others divided. Its own bits are the first start."""
    nodes, table = _prepared(graph, classes, bits)
    _divide(graph, table, nodes, np.vstack([bits, random.integers(2, size=(tries, len(bits)))]), len(bits))
    return classes_in(table) % 3


def _prepared(graph: Graph, classes: Indices, bits: Indices) -> tuple[Nodes, Bigrams]:
    count = int(classes.max()) + 1
    return Nodes(*grouped(classes, count)), table_of(graph, 3 * classes + bits, 3 * count, rows=3)


@kernel
def _flip(graph: Graph, table: Bigrams, item: int, first: int, least: float) -> float:
    return try_move(graph, table, item, 2 * first + 1 - table.columns[item], first, least)


@kernel
def _assign(graph: Graph, table: Bigrams, members: Indices, bits: Indices, first: int) -> float:
    gain = 0.0
    for item in members:
        gain += try_move(graph, table, item, first + bits[item], first, -np.inf)
    return gain


@kernel
def _remember(table: Bigrams, members: Indices, bits: Indices, first: int) -> None:
    for item in members:
        bits[item] = table.columns[item] - first


@kernel
def _best_moves(graph: Graph, table: Bigrams, nodes: Nodes) -> None:
    while True:
        best, chosen, home = LEAST_GAIN, -1, 0
        for node in range(len(nodes.starts) - 1):
            members = nodes.members[nodes.starts[node] : nodes.starts[node + 1]]
            enter(graph, table, members, 3 * node, np.int64(1))
            for item in members:
                gain = _flip(graph, table, item, 3 * node, np.inf)
                if gain > best:
                    best, chosen, home = gain, item, 3 * node
            enter(graph, table, members, 3 * node, np.int64(-1))
        if chosen < 0:
            return
        table.columns[chosen] = 2 * home + 1 - table.columns[chosen]
        table.columns[len(table.columns) // 2 + chosen] = table.width + table.columns[chosen]


@kernel
def _divide(graph: Graph, table: Bigrams, nodes: Nodes, starts: Indices, leaders: int) -> None:
    for node in range(len(nodes.starts) - 1):
        members, first = nodes.members[nodes.starts[node] : nodes.starts[node + 1]], 3 * node
        enter(graph, table, members, first, np.int64(1))
        leading = members[:leaders]
        worth, best = 0.0, -np.inf
        for attempt in range(len(starts)):
            worth += _assign(graph, table, leading, starts[attempt], first)
            before = -np.inf
            while worth > before:
                before = worth
                for item in leading:
                    gain = _flip(graph, table, item, first, LEAST_GAIN)
                    worth += gain * (gain > LEAST_GAIN)
            if worth > best + LEAST_GAIN:
                best = worth
                _remember(table, leading, starts[0], first)
        if len(starts):
            _assign(graph, table, leading, starts[0], first)
        for item in members:
            if table.columns[item] == first + WAITING:
                extent = gather(graph, table, item)
                zero = move_gain(graph, table, item, extent, first, first)
                one = move_gain(graph, table, item, extent, first + 1, first)
                move(graph, table, item, extent, first + (one > zero + LEAST_GAIN), first)
                release(table, extent)
        enter(graph, table, members, first, np.int64(-1))
