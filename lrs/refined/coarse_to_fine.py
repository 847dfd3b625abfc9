"""The coarse pass (§2 c): parse with one class to a label, and keep the edges that are probable there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Integers, run_starts
from lrs.native.compiling import allocating
from lrs.refined.blocks import ABSENT, Cells, Reals
from lrs.refined.forest import Forest

_LONGEST_CHAIN = 30
_DEEPEST_TREE = 40


class RuleTable(NamedTuple):
    """Rules among labels, grouped by one of their labels, and then in the order of their first child."""

    first: Integers
    rules: Integers
    """Rule × 4: the parent, the two children and the skeleton."""
    probabilities: Reals


class Projection(NamedTuple):
    """The grammar among labels that gives each skeleton its expected frequency (Petrov & Klein 2007)."""

    by_left: RuleTable
    by_parent: RuleTable
    unary: RuleTable
    closure: Reals
    """Child × parent: (I − U)⁻¹, the probability of all unary chains between them."""
    first_lexical: int
    """The skeleton by which label 0 takes a token. Those of the other labels follow."""


def frequencies(sizes: Integers, labels: Integers, cells: Cells) -> Reals:
    """How often each subclass is expected in a sentence, label by label. None is quite zero."""
    first = np.append(run_starts(sizes)[:-1], sizes.sum())
    count = first[-1] + 1
    parent, left, right = (first[labels[cells.skeleton, place]] + cells.subclass(place) for place in range(3))
    table = np.bincount(
        np.concatenate([parent * count + left, parent * count + right]), np.tile(cells.values, 2)
    )
    pairs = np.flatnonzero(table)
    level, found = np.eye(1, count)[0], np.full(count, 1e-9)
    for _ in range(_DEEPEST_TREE):
        found += level
        level = np.bincount(pairs % count, level[pairs // count] * table[pairs], count).astype(float)
        level /= max(level[:-1].sum() / 100, 1.0)  # A grammar's trees may grow without end.
    return found[:-1]


def projection(sizes: Integers, labels: Integers, cells: Cells, frequency: Reals) -> Projection:
    """Weigh each subclass's rules by its share of its label."""
    first, count = run_starts(sizes), len(sizes)
    share = frequency / np.repeat(np.add.reduceat(frequency, first[:-1]), sizes)
    weighted = cells.values * share[first[labels[cells.skeleton, 0]] + cells.parent]
    probabilities = np.bincount(cells.skeleton, weighted, len(labels)).astype(float)
    rules = np.column_stack([labels, np.arange(len(labels))])

    def table(chosen: NDArray[np.bool_], column: int) -> RuleTable:
        order = np.flatnonzero(chosen)[np.lexsort((rules[chosen, 1], rules[chosen, column]))]
        first = run_starts(np.bincount(rules[order, column], minlength=count))
        return RuleTable(first, rules[order], probabilities[order])

    binary = labels[:, 2] != ABSENT
    unary = table(~binary, 0)
    closure, chains = np.eye(count), np.eye(count)
    for _ in range(_LONGEST_CHAIN):
        longer = np.zeros_like(chains)
        np.add.at(longer, unary.rules[:, 1], chains[unary.rules[:, 0]] * unary.probabilities[:, None])
        closure, chains = closure + longer, longer
    return Projection(table(binary, 1), table(binary, 0), unary, closure, len(labels))


@allocating
def coarse_inside(grammar: Projection, tokens: Reals) -> Reals:
    """Start × end × label, from token × label. Each token's scores should be of the order of 1."""
    length, count = tokens.shape
    inside = np.zeros((length + 1, length + 1, count))
    last_live = np.zeros((length + 1, length + 1), np.uint64)
    pairs, below, met = np.zeros((count, count)), np.zeros(count), np.zeros(count, np.bool_)
    first, rules, probabilities = grammar.by_left
    for width in range(1, length + 1):
        for start in range(length - width + 1):
            end = start + width
            for label in range(count):
                below[label] = tokens[start, label] if width == 1 else 0.0
            for middle in range(start + 1, end):
                for left in range(last_live[start, middle]):
                    score = inside[start, middle, left]
                    if score > 0 and first[left] < first[left + np.uint64(1)]:
                        met[left] = True
                        for right in range(last_live[middle, end]):
                            pairs[left, right] += score * inside[middle, end, right]
            for label in range(count):
                if met[label]:
                    for rule in range(np.uint64(first[label]), np.uint64(first[label + 1])):
                        both = pairs[label, np.uint64(rules[rule, 2])]
                        below[np.uint64(rules[rule, 0])] += probabilities[rule] * both
                    pairs[label] = 0
                    met[label] = False
            for child in range(count):
                score = below[child]
                if score > 0:
                    for parent in range(count):
                        inside[start, end, parent] += score * grammar.closure[child, parent]
            last_live[start, end] = _live_labels(inside[start, end])
    return inside


@allocating
def _live_labels(scores: Reals) -> int:
    """No later label has a score. A treebank's grammar lists its tags last, and a longer span has none."""
    count = len(scores)
    while count and not scores[count - 1] > 0:
        count -= 1
    return count


@allocating
def pruned_forest(grammar: Projection, tokens: Reals, inside: Reals, floor: float) -> tuple[Forest, Integers]:
    """The outside pass, which follows only edges whose posterior passes the floor, and those edges.

    Also returns, for each node that is a token, its position, and ABSENT for the others. A token has the
    label of the node above it, and no edge.
    """
    length, count = tokens.shape
    outside = np.zeros_like(inside)
    outside[0, length, 0] = 1 / inside[0, length, 0]
    around, last_live = np.zeros(count), np.zeros((length + 1, length + 1), np.uint64)
    for start in range(length):
        for end in range(start + 1, length + 1):
            last_live[start, end] = _live_labels(inside[start, end])
    first, rules, probabilities = grammar.by_parent
    # A node's key is its flat position in the chart. A token lies on the diagonal.
    nodes, edges = [(0, 0)][:0], [(0, 0, 0)][:0]
    for width in range(length, 0, -1):
        for start in range(length - width + 1):
            end = start + width
            cell = (start * (length + 1) + end) * count
            around[:] = 0
            for parent in range(count):
                if outside[start, end, parent] > 0:
                    for child in range(count):
                        around[child] += outside[start, end, parent] * grammar.closure[child, parent]
            live = [label for label in range(count) if around[label] * inside[start, end, label] > floor]
            if not live:
                continue
            order, chain = _unary_order(grammar.unary, live, around, inside[start, end], floor)
            for label in order:
                before = len(edges)
                for rule in chain:
                    if grammar.unary.rules[rule, 0] == label:
                        edges.append(
                            (grammar.unary.rules[rule, 3], cell + grammar.unary.rules[rule, 1], ABSENT)
                        )
                if width == 1 and around[label] * tokens[start, label] > floor:
                    edges.append((grammar.first_lexical + label, cell - count + label, ABSENT))
                for middle in range(start + 1, end):
                    for rule in range(np.uint64(first[label]), np.uint64(first[label + 1])):
                        left, right = np.uint64(rules[rule, 1]), np.uint64(rules[rule, 2])
                        if left >= last_live[start, middle]:
                            break
                        weight = around[label] * probabilities[rule]
                        if weight * inside[start, middle, left] * inside[middle, end, right] > floor:
                            outside[start, middle, left] += weight * inside[middle, end, right]
                            outside[middle, end, right] += weight * inside[start, middle, left]
                            left_key = (start * (length + 1) + middle) * count + rules[rule, 1]
                            right_key = (middle * (length + 1) + end) * count + rules[rule, 2]
                            edges.append((rules[rule, 3], left_key, right_key))
                nodes.append((cell + label, len(edges) - before))
            if width == 1:
                nodes.extend([(cell - count + label, 0) for label in live if tokens[start, label] > 0])
    return _bottom_up(nodes, edges, length, count)


@allocating
def _unary_order(
    unary: RuleTable, live: list[int], around: Reals, inside: Reals, floor: float
) -> tuple[list[int], list[int]]:
    """One span's labels, parents first, and its unary rules but the least probable on each cycle."""
    position = np.full(len(around), ABSENT)
    for index, label in enumerate(live):
        position[label] = index
    candidates, costs = [0][:0], np.empty(len(unary.rules))
    for label in live:
        for rule in range(unary.first[label], unary.first[label + 1]):
            posterior = around[label] * unary.probabilities[rule] * inside[unary.rules[rule, 1]]
            if posterior > floor and position[unary.rules[rule, 1]] != ABSENT:
                costs[len(candidates)] = -posterior
                candidates.append(rule)
    reaches = np.eye(len(live))
    chain = [0][:0]
    for _ in candidates:
        best = np.argmin(costs[: len(candidates)])
        costs[best] = np.inf
        parent, child = position[unary.rules[candidates[best], 0]], position[unary.rules[candidates[best], 1]]
        if not reaches[child, parent]:
            chain.append(candidates[best])
            for upper in range(len(live)):
                for lower in range(len(live) if reaches[upper, parent] else 0):
                    reaches[upper, lower] = max(reaches[upper, lower], reaches[child, lower])
    above = [reaches[:, index].sum() for index in range(len(live))]
    return [label for rank in range(len(live) + 1) for label in live if above[position[label]] == rank], chain


@allocating
def _bottom_up(
    nodes: list[tuple[int, int]], edges: list[tuple[int, int, int]], length: int, count: int
) -> tuple[Forest, Integers]:
    """Reverse what was found top down, and call children by their numbers. Node 0 derives nothing."""
    number = np.zeros((length + 1) * (length + 1) * count + 1, np.int32)
    number[ABSENT] = ABSENT
    labels, first_edge = np.zeros(len(nodes) + 1, np.int64), np.zeros(len(nodes) + 2, np.int64)
    positions = np.full(len(nodes) + 1, ABSENT)
    for node in range(1, len(nodes) + 1):
        key, degree = nodes[-node]
        number[key], labels[node], first_edge[node + 1] = node, key % count, first_edge[node] + degree
        start, end = divmod(key // count, length + 1)
        if start == end:
            positions[node] = start
    numbered = np.empty((len(edges), 3), np.int64)
    for edge in range(len(edges)):
        skeleton, left, right = edges[-1 - edge]
        numbered[edge, 0], numbered[edge, 1], numbered[edge, 2] = skeleton, number[left], number[right]
    return Forest(labels, first_edge, numbered), positions


def narrowed(forest: Forest, positions: Integers, kept: NDArray[np.bool_]) -> tuple[Forest, Integers]:
    """The trees that have only the kept edges. If there are none, the root is left with no edge."""
    is_live = _live_nodes(forest, positions, kept)
    is_live[-2] = True
    nodes, edges = np.flatnonzero(is_live[:-1]), forest.edges[kept]
    edges[:, 1:] = np.append(np.cumsum(is_live[:-1]) - 1, ABSENT)[edges[:, 1:]]
    first_edge = np.append(run_starts(kept.view(np.uint8))[forest.first_edge[nodes]], len(edges))
    return Forest(forest.labels[nodes], first_edge, edges), positions[nodes]


@allocating
def _live_nodes(forest: Forest, positions: Integers, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The nodes that still derive their span, and a last entry for ABSENT. Edges to others are not kept."""
    is_live = np.ones(len(positions) + 1, np.bool_)
    for node in range(len(positions)):
        is_live[node] = positions[node] != ABSENT
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
            kept[edge] = kept[edge] and is_live[forest.edges[edge, 1]] and is_live[forest.edges[edge, 2]]
            is_live[node] |= kept[edge]
    return is_live
