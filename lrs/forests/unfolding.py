"""A graph with cycles of unary rules, as a forest with none, and with only the trees that are wanted.

An item becomes a node for each height that it has in a chain of unary rules, and for each set of marks that
the chain has gathered so far. One more node, its top, stands for all of those whose marks are complete.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.forests.packing import Packed
from lrs.native.arrays import Floats, Integers, run_starts, runs
from lrs.native.compiling import allocating
from lrs.refined.blocks import ABSENT
from lrs.refined.forest import Forest

_MOST_TURNS = 30
"""A chain may be so much longer than the number of classes that have unary rules."""
_NEGLIGIBLE = 2.0**-30
"""The share of an item's probability below which a cycle is followed no further."""


class Demands(NamedTuple):
    """What a tree must be like."""

    allowed: NDArray[np.bool_]
    """By way."""
    marks: Integers
    """By item: the bits that it sets for its span."""
    needed: Integers
    """By item: those that its span must have."""


class Unfolded(NamedTuple):
    """A forest whose labels are items, and whose skeletons are ways, or ABSENT under a top."""

    forest: Forest
    heads: Integers
    chances: Floats
    """By edge: its head, and its share in that item's probability."""
    is_top: NDArray[np.bool_]
    marks: Integers
    """By node."""


def unfolded(graph: Packed, demands: Demands, cyclic: NDArray[np.bool_], raised: int) -> Unfolded:
    """`cyclic` tells the items whose symbol leads back to itself, and `raised` how many have unary rules."""
    items, ways, count = graph.items, graph.ways, len(graph.items.state)
    kept = demands.allowed
    is_unary = (ways.left != ABSENT) & (ways.right == ABSENT)
    base, unary = np.flatnonzero(kept & ~is_unary), np.flatnonzero(kept & is_unary)
    unary = unary[np.argsort(ways.left[unary], kind="stable")]
    first_use = run_starts(np.bincount(ways.left[unary], minlength=count))
    # Tops keep the numbers of their items. Other nodes follow, a height at a time.
    labels, marks, heights = [np.arange(count)], [np.zeros(count, np.int64)], [np.full(count, 2**20)]
    edges, taken, nodes = [], [], count
    used, left, right = base, ways.left[base], ways.right[base]
    gathered, shares = np.zeros(len(base), np.int64), np.ones(len(base))
    for height in range(raised + _MOST_TURNS):
        heads = ways.head[used]
        keys, node = np.unique((gathered | demands.marks[heads]) * count + heads, return_inverse=True)
        own_marks, own = np.divmod(keys, count)
        complete = np.flatnonzero(own_marks & demands.needed[own] == demands.needed[own])
        none = np.full(len(complete), ABSENT)
        edges += [np.stack([nodes + node, left, right]), np.stack([own[complete], nodes + complete, none])]
        taken += [used, none]
        labels, marks, heights = [*labels, own], [*marks, own_marks], [*heights, np.full(len(own), height)]
        shares = np.bincount(node, shares * ways.chance[used], len(own)).astype(float)
        degrees = np.diff(first_use)[own] * (~cyclic[own] | (shares > _NEGLIGIBLE) | (height < raised))
        below, used = np.repeat(np.arange(len(own)), degrees), unary[runs(first_use[own], degrees)]
        left, right, gathered, shares = (
            nodes + below,
            np.full(len(below), ABSENT),
            own_marks[below],
            shares[below],
        )
        nodes += len(own)
        if not len(used):
            break
    label = np.concatenate(labels)
    level = np.concatenate(heights)
    level[graph.root] += 1
    order = np.lexsort((level, (items.end - items.start)[label]))
    number = np.append(np.argsort(order), ABSENT)
    table = number[np.concatenate(edges, axis=1)]
    by_head = np.argsort(table[0], kind="stable")
    (heads, left, right), way = table[:, by_head], np.concatenate(taken)[by_head]
    forest = Forest(
        label[order], run_starts(np.bincount(heads, minlength=nodes)), np.column_stack([way, left, right])
    )
    return Unfolded(
        forest, heads, np.append(ways.chance, 1.0)[way], order < count, np.concatenate(marks)[order]
    )


@allocating
def inside_values(forest: Forest, weights: Floats) -> Floats:
    """By node: the summed weights of its trees. The extra last entry serves an absent child."""
    values = np.zeros(len(forest.labels) + 1)
    values[-1] = 1.0
    for node in range(len(forest.labels)):
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
            values[node] += weights[edge] * values[forest.edges[edge, 1]] * values[forest.edges[edge, 2]]
    return values


@allocating
def edge_posteriors(forest: Forest, weights: Floats, values: Floats) -> Floats:
    """Given `inside_values`, of which the root's is positive."""
    posteriors, reached = np.zeros(len(weights)), np.zeros(len(values))
    reached[-2] = 1.0
    for node in range(len(forest.labels) - 1, -1, -1):
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1] if reached[node] > 0 else 0):
            left, right = forest.edges[edge, 1], forest.edges[edge, 2]
            posteriors[edge] = reached[node] * (weights[edge] * values[left] * values[right] / values[node])
            reached[left] += posteriors[edge]
            reached[right] += posteriors[edge]
    return posteriors
