"""Given trees as forests, and what a refined grammar makes of them: bits, counts and derivations."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.errors import LrsError
from lrs.grammar import Word
from lrs.native.arrays import Integers, runs
from lrs.native.compiling import allocating
from lrs.refined.blocks import ABSENT, Blocks, Skeleton, Values
from lrs.refined.forest import Forest, Scores, blank_scores, inside_pass, outside_pass
from lrs.trees.tree import HELPER, Tree


class GivenTrees(NamedTuple):
    """The nodes of many trees, each tree's children first."""

    first_node: Integers
    edges: Integers
    """Node × 3: its skeleton, and its children counted from the start of its tree."""

    def nodes(self, trees: Integers) -> Integers:
        """The nodes of some trees."""
        return runs(self.first_node[trees], np.diff(self.first_node)[trees])


def given_trees(trees: Iterable[Tree], skeletons: dict[Skeleton, int]) -> GivenTrees:
    """Number the trees' nodes, adding to `skeletons` those that are new.

    A node with more than two subtrees keeps the first, and hands the rest to a helper, which does the same.
    """
    edges: list[int] = []
    first_node = [0]
    known: dict[tuple, int] = {}

    def node(label: str, parts: list) -> tuple[str, int]:
        """A part is a token, or the label and number of a node."""
        key = label, *(part if isinstance(part, str) else part[:1] for part in parts)
        if key not in known:
            right = tuple(Word(part) if isinstance(part, str) else part[0] for part in parts)
            known[key] = skeletons.setdefault(Skeleton(label, right), len(skeletons))
        children = [part[1] for part in parts if not isinstance(part, str)]
        edges.extend([known[key], *children, ABSENT, ABSENT][:3])
        return label, len(edges) // 3 - 1 - first_node[-1]

    def visit(tree: Tree) -> tuple[str, int]:
        parts = [child if isinstance(child, str) else visit(child) for child in tree.children]
        if not parts:
            raise LrsError(f"a tree has an empty node, ({tree.label})")
        if len(parts) <= 2:
            return node(tree.label, parts)
        taken: list = []
        subtrees = 0
        for part in reversed(parts):
            subtrees += not isinstance(part, str)
            if subtrees == 3:
                taken, subtrees = [node(tree.label + HELPER, taken[::-1])], 2
            taken.append(part)
        return node(tree.label, taken[::-1])

    for tree in trees:
        visit(tree)
        first_node.append(len(edges) // 3)
    return GivenTrees(np.array(first_node, np.int64), np.array(edges, np.int64).reshape(-1, 3))


@allocating
def _inside(blocks: Blocks, weights: Values, given: GivenTrees, tree: int) -> tuple[Forest, Scores, float]:
    edges = given.edges[given.first_node[tree] : given.first_node[tree + 1]]
    labels = np.empty(len(edges), np.int64)
    for node in range(len(edges)):
        labels[node] = blocks.labels[edges[node, 0], 0]
    forest = Forest(labels, np.arange(len(edges) + 1), edges)
    scores = blank_scores(blocks, len(edges))
    return forest, scores, inside_pass(blocks, weights, forest, scores)


@allocating
def tree_bits(
    blocks: Blocks, weights: Values, given: GivenTrees, trees: Integers, gradient: Values
) -> NDArray[np.float64]:
    """The bits of each tree, summed over its subclasses; infinite if it cannot be derived.

    Unless `gradient` is empty, it gains each rule's expected count divided by its weight.
    """
    bits = np.empty(len(trees))
    for index, tree in enumerate(trees):
        forest, scores, log2_prob = _inside(blocks, weights, given, tree)
        bits[index] = -log2_prob
        if len(gradient) and log2_prob > -np.inf:
            outside_pass(blocks, weights, forest, scores, gradient, 0.0)
    return bits


@allocating
def merging_losses(
    blocks: Blocks, weights: Values, given: GivenTrees, trees: Integers, twins: Integers, sizes: Values
) -> NDArray[np.float64]:
    """Label × subclass: the bits lost by merging it with its twin, node by node (Petrov et al. 2006).

    `twins` holds ABSENT where there is none, and `sizes` how often each subclass occurs.
    """
    losses = np.zeros(twins.shape)
    for tree in trees:
        forest, scores, log2_prob = _inside(blocks, weights, given, tree)
        if log2_prob == -np.inf:
            continue
        outside_pass(blocks, weights, forest, scores, weights[:0], 0.0)
        inside, outside = scores.inside, scores.outside
        for node, label in enumerate(forest.labels):
            for one in range(blocks.sizes[label]):
                other = twins[label, one]
                if other != ABSENT:
                    share = sizes[label, one] / (sizes[label, one] + sizes[label, other] + 1e-30)
                    merged = share * inside[node, one] + (1 - share) * inside[node, other]
                    change = (merged - inside[node, one]) * outside[node, one]
                    change += (merged - inside[node, other]) * outside[node, other]
                    small = abs(change) < 1e-3
                    losses[label, one] -= change / np.log(2) if small else np.log2(max(1 + change, 1e-6))
    return losses


@allocating
def derivations(
    blocks: Blocks, weights: Values, given: GivenTrees, trees: Integers, draws: NDArray[np.float64]
) -> Integers:
    """The subclass of each node of the trees, drawn from the posterior; ABSENT in a tree with none.

    `draws` holds a uniform number for each of those nodes.
    """
    subclasses = np.full(len(draws), ABSENT)
    start = 0
    for tree in trees:
        forest, scores, log2_prob = _inside(blocks, weights, given, tree)
        nodes = len(forest.labels)
        chosen = np.zeros(nodes + 1, np.int64)
        for node in range(nodes - 1 if log2_prob > -np.inf else -1, -1, -1):
            skeleton, left, right = forest.edges[node, 0], forest.edges[node, 1], forest.edges[node, 2]
            first, rows = (
                blocks.first_row[skeleton],
                blocks.first_row[skeleton + 1] - blocks.first_row[skeleton],
            )
            running = np.zeros(rows + 1)
            for row in range(rows):
                weight = weights[blocks.first_value[skeleton] + row * blocks.widths[skeleton] + chosen[node]]
                below = (
                    scores.inside[left, blocks.left[first + row]]
                    * scores.inside[right, blocks.right[first + row]]
                )
                running[row + 1] = running[row] + np.float64(weight) * below
            row = 0
            while row + 1 < rows and running[row + 1] <= draws[start + node] * running[rows]:
                row += 1
            chosen[left], chosen[right] = blocks.left[first + row], blocks.right[first + row]
            subclasses[start + node] = chosen[node]
        start += nodes
    return subclasses
