"""Choosing trees from a forest whose edges have posteriors.

The most probable derivation is a poor guide to the most probable tree, which sums over many. So a tree is
chosen by its parts, each summed over all subclasses.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from lrs.refined.blocks import ABSENT, Indices, Reals
from lrs.refined.forest import Forest

RULE_WEIGHT = 0.02
"""How much the rules' posteriors count beside the brackets'. They choose among trees with like brackets."""


@njit(cache=True, nogil=True)
def edge_merits(forest: Forest, posteriors: Reals, shown: NDArray[np.bool_]) -> Reals:
    """A bracket is worth having if it is more likely right than wrong (Goodman 1996)."""
    merits = np.full(len(posteriors), -np.inf)
    for node, label in enumerate(forest.labels):
        first, last = forest.first_edge[node], forest.first_edge[node + 1]
        bracket = -0.5
        for edge in range(first, last):
            bracket += posteriors[edge]
        for edge in range(first, last):
            if posteriors[edge] > 0:
                merits[edge] = bracket * shown[label] + RULE_WEIGHT * np.log(posteriors[edge])
    return merits


@njit(cache=True, nogil=True)
def ranked(forest: Forest, merits: Reals, best: int) -> tuple[Indices, Indices]:
    """For each node, how many trees it has, up to `best`, and for each its edge and its children's ranks.

    Of two trees that tie, the one with the earlier edge comes first.
    """
    nodes = len(forest.labels)
    found, scores = np.zeros(nodes + 1, np.int64), np.zeros((nodes + 1, best + 1))
    choices = np.full((nodes, best + 1, 3), ABSENT)
    found[nodes] = 1
    for node in range(nodes):
        if forest.first_edge[node] == forest.first_edge[node + 1]:
            found[node] = 1
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
            left, right = forest.edges[edge, 1], forest.edges[edge, 2]
            for first in range(found[left] if merits[edge] > -np.inf else 0):
                for second in range(min(found[right], best // (first + 1))):
                    score = merits[edge] + scores[left, first] + scores[right, second]
                    rank = found[node]
                    while rank and scores[node, rank - 1] < score:
                        scores[node, rank] = scores[node, rank - 1]
                        for part in range(3):
                            choices[node, rank, part] = choices[node, rank - 1, part]
                        rank -= 1
                    scores[node, rank] = score
                    choices[node, rank, 0], choices[node, rank, 1], choices[node, rank, 2] = (
                        edge,
                        first,
                        second,
                    )
                    found[node] = min(found[node] + 1, best)
    return found, choices


@njit(cache=True, nogil=True)
def chosen_tree(forest: Forest, choices: Indices, root_rank: int) -> tuple[Forest, Indices]:
    """The root's tree of that rank, as a forest of its own, and the numbers that its nodes had."""
    size = len(forest.labels)
    queue = np.empty((size, 2), np.int64)
    queue[0, 0], queue[0, 1] = size - 1, root_rank
    # Both arrays fill from the back, so that children come before their parents.
    nodes, edges = np.empty(size, np.int64), np.empty((size, 3), np.int64)
    done, waiting, branching = 0, 1, 0
    while done < waiting:
        node, rank = queue[done, 0], queue[done, 1]
        done += 1
        nodes[size - done] = node
        if (edge := choices[node, rank, 0]) != ABSENT:
            branching += 1
            edges[size - branching, 0] = forest.edges[edge, 0]
            for side in (1, 2):
                edges[size - branching, side] = 0
                if forest.edges[edge, side] != ABSENT:
                    queue[waiting, 0], queue[waiting, 1] = forest.edges[edge, side], choices[node, rank, side]
                    waiting += 1
                    edges[size - branching, side] = waiting
    nodes, edges = nodes[size - done :], edges[size - branching :]
    labels, first_edge = np.empty(done, np.int64), np.zeros(done + 1, np.int64)
    for own, node in enumerate(nodes):
        labels[own] = forest.labels[node]
        first_edge[own + 1] = first_edge[own] + (forest.first_edge[node] < forest.first_edge[node + 1])
    for edge in range(branching):
        for side in (1, 2):
            edges[edge, side] = done - edges[edge, side] if edges[edge, side] else ABSENT
    return Forest(labels, first_edge, edges), nodes


def tree_count(forest: Forest, positions: Indices) -> int:
    """How many trees the forest holds. The nodes that have a position are its tokens."""
    counts = [*(positions != ABSENT).tolist(), 1]
    heads = np.repeat(np.arange(len(positions)), np.diff(forest.first_edge)).tolist()
    for head, (_, left, right) in zip(heads, forest.edges.tolist(), strict=True):
        counts[head] += counts[left] * counts[right]
    return int(counts[-2])
