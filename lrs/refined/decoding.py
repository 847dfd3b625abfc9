"""Choosing trees from a forest whose edges have posteriors.

The most probable derivation is a poor guide to the most probable tree, which sums over many. So a tree is
chosen by its parts, each summed over all subclasses.
"""

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Integers, run_starts
from lrs.native.compiling import allocating
from lrs.refined.blocks import ABSENT, Reals
from lrs.refined.forest import Forest

LEAST_POSTERIOR = 0.45
"""A bracket raises the expected F1 if its posterior is more than half of that F1."""
RULE_WEIGHT = 0.003
"""How much the rules' posteriors count beside the brackets'. They choose among trees with like brackets."""


@allocating
def edge_merits(forest: Forest, posteriors: Reals, shown: NDArray[np.bool_]) -> Reals:
    """A bracket is worth having if it is likely enough to be right (Goodman 1996)."""
    merits = np.full(len(posteriors), -np.inf)
    for node, label in enumerate(forest.labels):
        first, last = forest.first_edge[node], forest.first_edge[node + 1]
        bracket = -LEAST_POSTERIOR
        for edge in range(first, last):
            bracket += posteriors[edge]
        for edge in range(first, last):
            if posteriors[edge] > 0:
                merits[edge] = bracket * shown[label] + RULE_WEIGHT * np.log(posteriors[edge])
    return merits


@allocating
def ranked(forest: Forest, merits: Reals, best: int) -> tuple[Integers, Integers]:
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


def chosen_tree(forest: Forest, choices: Integers, root_rank: int) -> tuple[Forest, Integers]:
    """The root's tree of that rank, as a forest of its own, and the numbers that its nodes had."""
    top_down, edges, degrees = [(len(forest.labels) - 1, root_rank)], [], []
    for node, rank in top_down:
        edge, left_rank, right_rank = choices[node, rank].tolist()
        degrees.append(edge != ABSENT)
        if edge != ABSENT:
            skeleton, left, right = forest.edges[edge].tolist()
            edges.append((skeleton, len(top_down), ABSENT if right == ABSENT else len(top_down) + 1))
            top_down += [(left, left_rank)] if right == ABSENT else [(left, left_rank), (right, right_rank)]
    nodes, table = np.array([node for node, _ in top_down[::-1]]), np.array(edges[::-1])
    table[:, 1:] = np.where(table[:, 1:] == ABSENT, ABSENT, len(nodes) - 1 - table[:, 1:])
    return Forest(forest.labels[nodes], run_starts(np.array(degrees[::-1])), table), nodes


def tree_count(forest: Forest, positions: Integers) -> int:
    """How many trees the forest holds. The nodes that have a position are its tokens."""
    counts = [*(positions != ABSENT).tolist(), 1]
    heads = np.repeat(np.arange(len(positions)), np.diff(forest.first_edge)).tolist()
    for head, (_, left, right) in zip(heads, forest.edges.tolist(), strict=True):
        counts[head] += counts[left] * counts[right]
    return int(counts[-2])
