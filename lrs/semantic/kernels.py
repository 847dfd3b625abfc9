"""Inside-outside over a given tree: only the semantic class of each node is unknown.

At each node a class takes one of its own rules; or, with probability ESCAPE, one of any class of the same
label; or, with that probability again, a rule that is spelled out, with any class at its places.
"""

from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Floats, Integers
from lrs.native.compiling import allocating, step
from lrs.semantic.applications import ESCAPE, Nodes

RECOGNISED = 0.1
"""A class recognises a subtree if it gives it this share of what the likeliest class does."""
RULE, MEMBER, LEFT, BELOW = range(4)


class Layout(NamedTuple):
    """A semantic grammar, indexed by syntactic rule. A class is numbered among those of its label."""

    label: Integers
    spelled: Floats
    first_use: Integers
    uses: Integers
    """Use × (RULE, MEMBER or -1, LEFT, BELOW: where its places begin in `places`)."""
    places: Integers
    """Place × (class, position in the semantic rule), from left to right in the syntactic one."""
    first_inclusion: Integers
    inclusions: Integers
    """Inclusion × (RULE, -1, LEFT, BELOW: the class that is comprehended), by label."""
    sizes: Integers
    classes: Integers
    """Label × number: the index in the grammar."""
    start: int


class _Chart(NamedTuple):
    own: Floats
    inside: Floats
    total: Floats


@step
def _weight(
    layout: Layout, weights: Floats, nodes: Nodes, inside: Floats, root: int, node: int, use: int
) -> float:
    """The last weight is 1, for a use that has no member."""
    weight = weights[layout.uses[use, RULE]] * weights[layout.uses[use, MEMBER]]
    child, place = node + 1, layout.uses[use, BELOW]
    while child < nodes.end[node]:
        weight *= inside[child - root, layout.places[place, 0]]
        child, place = nodes.end[child], place + 1
    return weight


@allocating
def _inside(layout: Layout, weights: Floats, nodes: Nodes, tree: int) -> tuple[_Chart, float]:
    """`inside` has a mean of 1 at each node. `total` is what its row was divided by."""
    root, last = nodes.roots[tree], nodes.roots[tree + 1]
    shape = last - root, layout.classes.shape[1]
    own, inside, total, bits = np.zeros(shape), np.zeros(shape), np.empty(shape[0]), 0.0
    for node in range(last - 1, root - 1, -1):
        rule, row = nodes.rule[node], node - root
        label = layout.label[rule]
        size, mean = layout.sizes[label], 0.0
        for use in range(layout.first_use[rule], layout.first_use[rule + 1]):
            own[row, layout.uses[use, LEFT]] += _weight(layout, weights, nodes, inside, root, node, use)
        for at in range(layout.first_inclusion[label], layout.first_inclusion[label + 1]):
            taken, _, left, below = layout.inclusions[at]
            own[row, left] += weights[taken] * own[row, below]
        for kind in range(size):
            mean += own[row, kind] / size
        total[row] = (1 - ESCAPE) * mean + ESCAPE * layout.spelled[rule]
        for kind in range(size):
            mixed = (1 - 2 * ESCAPE) * own[row, kind] + ESCAPE * (mean + layout.spelled[rule])
            inside[row, kind] = mixed / total[row]
        bits -= log2(total[row])
    return _Chart(own, inside, total), bits - log2(inside[0, layout.start])


@allocating
def tree_bits(layout: Layout, weights: Floats, nodes: Nodes, trees: Integers, counts: Floats) -> Floats:
    """The bits of each tree. Unless it is empty, `counts` gains the expected uses of each rule."""
    bits, pull = np.empty(len(trees)), np.empty(layout.classes.shape[1])
    for index, tree in enumerate(trees):
        (own, inside, total), bits[index] = _inside(layout, weights, nodes, tree)
        root, posterior = nodes.roots[tree], np.zeros(own.shape)
        posterior[0, layout.start] = 1.0
        for node in range(root, nodes.roots[tree + 1] if len(counts) else root):
            rule, row = nodes.rule[node], node - root
            label = layout.label[rule]
            size, loose = layout.sizes[label], 0.0
            for kind in range(size):
                pull[kind] = posterior[row, kind] / (inside[row, kind] * total[row])
                loose += ESCAPE * pull[kind]
            for kind in range(size):
                pull[kind] = (1 - 2 * ESCAPE) * pull[kind] + loose / size
            for at in range(layout.first_inclusion[label + 1] - 1, layout.first_inclusion[label] - 1, -1):
                taken, _, left, below = layout.inclusions[at]
                counts[taken] += pull[left] * weights[taken] * own[row, below]
                pull[below] += pull[left] * weights[taken]
            for use in range(layout.first_use[rule], layout.first_use[rule + 1]):
                taken, member, left, place = layout.uses[use]
                share = pull[left] * _weight(layout, weights, nodes, inside, root, node, use)
                counts[taken] += share
                counts[member] += share
                child = node + 1
                while child < nodes.end[node]:
                    posterior[child - root, layout.places[place, 0]] += share
                    child, place = nodes.end[child], place + 1
            child = node + 1
            while child < nodes.end[node]:
                size = layout.sizes[layout.label[nodes.rule[child]]]
                for kind in range(size):
                    posterior[child - root, kind] += (
                        loose * layout.spelled[rule] * inside[child - root, kind] / size
                    )
                child = nodes.end[child]
    return bits


@allocating
def derive(
    layout: Layout, weights: Floats, nodes: Nodes, trees: Integers, seed: int, coincidence: NDArray[np.int64]
) -> Integers:
    """Rows of (rule, parent row, position, node): one derivation of each tree, and what coincides in them.

    Each choice is drawn by its probability; with a negative seed, it is the likeliest. Where the class that a
    place calls for cannot take the rule, the likeliest class does, as a new root.
    """
    rows = [(0, 0, 0, 0)]
    state = abs(seed) % 2147483646 + 1
    for tree in trees:
        own, inside, _ = _inside(layout, weights, nodes, tree)[0]
        root = nodes.roots[tree]
        called = np.full((len(own), 3), -1)
        called[0, 0] = layout.start
        for node in range(root, nodes.roots[tree + 1]):
            rule, row = nodes.rule[node], node - root
            label, likeliest = layout.label[rule], own[row].argmax()
            if own[row, likeliest] == 0:
                continue
            for one in range(layout.sizes[label]):
                for other in range(
                    layout.sizes[label] if own[row, one] >= RECOGNISED * own[row, likeliest] else 0
                ):
                    if own[row, other] >= RECOGNISED * own[row, likeliest]:
                        coincidence[layout.classes[label, one], layout.classes[label, other]] += 1
            kind, parent, position = called[row]
            if kind < 0 or own[row, kind] == 0:
                kind, parent, position = likeliest, -1, -1
            uses, first = layout.first_use[rule + 1] - layout.first_use[rule], layout.first_inclusion[label]
            for _ in range(layout.sizes[label]):
                chosen, so_far = 0, 0.0
                for option in range(uses + layout.first_inclusion[label + 1] - first):
                    use = layout.first_use[rule] + option
                    taken, _, left, below = (
                        layout.uses[use] if option < uses else layout.inclusions[first + option - uses]
                    )
                    if left == kind:
                        if option < uses:
                            weight = _weight(layout, weights, nodes, inside, root, node, use)
                        else:
                            weight = weights[taken] * own[row, below]
                        state = state * 48271 % 2147483647
                        if weight > (so_far if seed < 0 else (so_far + weight) * state / 2147483647):
                            chosen = option
                        so_far = max(so_far, weight) if seed < 0 else so_far + weight
                use = layout.first_use[rule] + chosen
                taken, member, _, below = (
                    layout.uses[use] if chosen < uses else layout.inclusions[first + chosen - uses]
                )
                rows.append((taken, parent, position, node))
                kind, parent, position = below, len(rows) - 2, 0
                if chosen < uses:
                    if member >= 0:
                        rows.append((member, parent, 0, node))
                    child = node + 1
                    while child < nodes.end[node]:
                        called[child - root, 0], called[child - root, 2] = layout.places[below]
                        called[child - root, 1] = parent
                        child, below = nodes.end[child], below + 1
                    break
    return np.array(rows)[1:]
