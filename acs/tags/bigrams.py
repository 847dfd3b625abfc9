"""Class bigram counts, and the exact worth of moving one item from one class to another.

With f(n) = n ln n, the text's length times M(f) is, up to a constant,
Σ f(count of a class bigram) − Σ f(bigrams that a class begins) − Σ f(bigrams that a class ends).
Every search maximises that, plus the term over spelling. Gains are in nats.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acs.compiling import inlined, kernel
from acs.tags.items import Graph
from acs.tags.stream import Indices

LEAST_GAIN = 1e-5
"""Above rounding error, so that no search goes round in circles."""
_TABULATED = 1 << 16


class Bigrams(NamedTuple):
    """The counts of a run of classes. With `width` classes in all, the boundary's is the last."""

    width: int
    columns: NDArray[np.uint32]
    """For each neighbour in the graph, its column of `cells`. It begins with each item's class."""
    cells: NDArray[np.int32]
    """A row for each class in the run: how often each class follows it, then how often each precedes it."""
    totals: Indices
    traits: Indices
    profile: NDArray[np.int32]
    """One item's share of a row, while it is gathered. Otherwise zero."""
    touched: NDArray[np.uint32]
    """The non-zero columns of `profile`."""
    n_ln_n: NDArray[np.float64]


def table_of(graph: Graph, classes: Indices, class_count: int, rows: int) -> Bigrams:
    """An empty table for items in those classes, with room for so many classes at once."""
    width = class_count + 1
    labels = np.append(classes, class_count)
    return Bigrams(
        width,
        np.concatenate([labels, labels + width]).astype(np.uint32),
        np.zeros((rows, 2 * width), np.int32),
        np.zeros((rows, 2), np.int64),
        np.zeros((rows, len(graph.priors)), np.int64),
        np.zeros(2 * width, np.int32),
        np.zeros(2 * width + 1, np.uint32),
        _n_ln_n(),
    )


def classes_in(table: Bigrams) -> Indices:
    """Each item's class."""
    return table.columns[: len(table.columns) // 2 - 1].astype(np.int64)


@cache
def _n_ln_n() -> NDArray[np.float64]:
    # NumPy's own logarithm differs in its last bit from one processor to another.
    return np.array([0.0, *map(math.log, range(1, _TABULATED))]) * np.arange(_TABULATED)


@inlined
def rise(table: Bigrams, count: int, change: int) -> float:
    """f(count + change) − f(count)."""
    after = count + change
    if max(count, after) < _TABULATED:
        return table.n_ln_n[np.uint32(after)] - table.n_ln_n[np.uint32(count)]
    return after * math.log(max(after, 1)) - count * math.log(max(count, 1))


@kernel
def enter(graph: Graph, table: Bigrams, items: Indices, first: int, sign: int) -> None:
    """Add the items to the rows of their classes, or take them out. Row 0 is class `first`."""
    for item in items:
        own = table.columns[item]
        row = own - first
        for edge in range(graph.starts[item], graph.starts[item + 1]):
            table.cells[row, table.columns[graph.neighbours[edge]]] += sign * graph.counts[edge]
        for end in range(2):
            table.cells[row, own + end * table.width] += sign * graph.loops[item]
            table.totals[row, end] += sign * graph.totals[item, end]
        for at in range(graph.trait_starts[item], graph.trait_starts[item + 1]):
            table.traits[row, graph.traits[at]] += sign * graph.trait_counts[at]


@inlined
def gather(graph: Graph, table: Bigrams, item: int) -> int:
    """Fill the profile with an item's neighbours, by class. Returns how many columns that touches."""
    extent = 0
    for edge in range(np.uint64(graph.starts[item]), np.uint64(graph.starts[item + 1])):
        column = table.columns[graph.neighbours[edge]]
        table.touched[np.uint64(extent)] = column
        extent += table.profile[column] == 0
        table.profile[column] += graph.counts[edge]
    return extent


@inlined
def release(table: Bigrams, extent: int) -> None:
    """Empty the profile."""
    for at in range(extent):
        table.profile[table.touched[at]] = 0


@kernel
def move_gain(graph: Graph, table: Bigrams, item: int, extent: int, target: int, first: int) -> float:
    """What moving a gathered item to the target class would gain."""
    source, width, profile = np.int64(table.columns[item]), table.width, table.profile
    leaving, joining = table.cells[source - first], table.cells[target - first]
    gain = 0.0
    for at in range(extent):
        column = table.touched[at]
        other = column - width * (column >= width)
        if (other != source) & (other != target):
            gain += rise(table, joining[column], profile[column]) + rise(
                table, leaving[column], -profile[column]
            )

    # Bigrams within and between the two classes change from both ends at once.
    to_source, from_source = profile[source], profile[width + source]
    to_target, from_target = profile[target], profile[width + target]
    gain += rise(table, leaving[source], -to_source - from_source - graph.loops[item])
    gain += rise(table, leaving[target], from_source - to_target)
    gain += rise(table, joining[source], to_source - from_target)
    gain += rise(table, joining[target], to_target + from_target + graph.loops[item])

    for end in range(2):
        gain -= rise(table, table.totals[target - first, end], graph.totals[item, end])
        gain -= rise(table, table.totals[source - first, end], -graph.totals[item, end])

    for at in range(graph.trait_starts[item], graph.trait_starts[item + 1]):
        trait, count = graph.traits[at], graph.trait_counts[at]
        there = table.traits[target - first, trait] + graph.priors[trait]
        here = table.traits[source - first, trait] - count + graph.priors[trait]
        if count == 1:
            gain += graph.weights[trait] * math.log(there / here)
        else:
            joined = math.lgamma(there + count) - math.lgamma(there)
            gain += graph.weights[trait] * (joined - math.lgamma(here + count) + math.lgamma(here))
    return gain


@kernel
def move(graph: Graph, table: Bigrams, item: int, extent: int, target: int, first: int) -> None:
    """Move a gathered item to the target class."""
    source, width = np.int64(table.columns[item]), table.width
    for own, sign in ((source, -1), (np.int64(target), 1)):
        row = own - first
        for at in range(extent):
            column = table.touched[at]
            table.cells[row, column] += sign * table.profile[column]
            precedes = column >= width
            other = column - width * precedes - first
            if 0 <= other < len(table.cells):
                table.cells[other, own + width * (not precedes)] += sign * table.profile[column]
        for end in range(2):
            table.cells[row, own + end * width] += sign * graph.loops[item]
            table.totals[row, end] += sign * graph.totals[item, end]
        for at in range(graph.trait_starts[item], graph.trait_starts[item + 1]):
            table.traits[row, graph.traits[at]] += sign * graph.trait_counts[at]
    table.columns[item] = target
    table.columns[len(table.columns) // 2 + item] = width + target


@kernel
def try_move(graph: Graph, table: Bigrams, item: int, target: int, first: int, least: float) -> float:
    """The gain of a move, which is made if it exceeds `least`."""
    if table.columns[item] == target:
        return 0.0
    extent = gather(graph, table, item)
    gain = move_gain(graph, table, item, extent, target, first)
    if gain > least:
        move(graph, table, item, extent, target, first)
    release(table, extent)
    return gain
