"""Inside-outside on given derivations, with every class cut in two halves.

A rule with k places has 2^(k+1) *variants*, numbered by bits: bit 0 is the half of its own class, and bit i +
1 the half at its i-th place. Rules stay flat, however long, because the result is written into the user's
grammar.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.derivations import Derivations
from lrs.grammar import Grammar
from lrs.native.arrays import Integers
from lrs.native.compiling import allocating
from sls.loop.description import Vector

MOST_PLACES = 5
"""Places past these keep to the first half."""


class Variants(NamedTuple):
    """The variants of all rules, in one row."""

    first: Integers
    """Where each rule's variants begin, and where the last one's end."""
    rule: Integers
    bits: Integers
    classes: Integers
    """Rule × bit: the class whose half that bit gives, or -1."""

    def tied(self, whole: NDArray[np.bool_]) -> Integers:
        """What each variant becomes when those classes are left whole."""
        masks = (np.append(whole, False)[self.classes] << np.arange(MOST_PLACES + 1)).sum(axis=1)
        return self.first[self.rule] + (self.bits & ~masks[self.rule])

    @property
    def owner(self) -> Integers:
        """Twice each variant's class, plus its half."""
        return 2 * self.classes[self.rule, 0] + (self.bits & 1)

    @property
    def halves(self) -> Integers:
        """Variant × bit: the half of its own class, and of the class at each place."""
        return self.bits[:, None] >> np.arange(MOST_PLACES + 1) & 1

    @property
    def kinship(self) -> Integers:
        """How many of each variant's places are of the same half as its own class."""
        halves = self.halves
        return ((halves == halves[:, :1]) & (self.classes[self.rule] >= 0))[:, 1:].sum(axis=1)

    def weights(self, counts: Vector) -> Vector:
        """Counts as shares of each half of each class."""
        return counts / np.maximum(np.bincount(self.owner, counts), 1e-300)[self.owner]


class Nodes(NamedTuple):
    """Parents before children. The extra last node stands for a guess, which fits either half."""

    rule: Integers
    children: Integers
    """Node × place, with -1 for the extra node."""
    root: NDArray[np.bool_]


def variants_of(grammar: Grammar) -> Variants:
    """Number the variants of a grammar's rules."""
    classes = np.full((len(grammar.rules), MOST_PLACES + 1), -1)
    for row, rule in zip(classes, grammar.rules, strict=True):
        names = [rule.left, *(symbol for symbol in rule.right if isinstance(symbol, str))][: len(row)]
        row[: len(names)] = [grammar.class_index[name] for name in names]
    sizes = 1 << (classes >= 0).sum(axis=1)
    first, rule_of = np.append(0, np.cumsum(sizes)), np.repeat(np.arange(len(sizes)), sizes)
    return Variants(first, rule_of, np.arange(first[-1]) - first[rule_of], classes)


def nodes_of(grammar: Grammar, derivations: Derivations) -> Nodes:
    """The nodes of the full parses."""
    roots = derivations.parent < 0
    stray = roots & (derivations.kind != grammar.class_index[grammar.start])
    broken = np.bincount(derivations.sentence, roots + 2.0 * stray) > 1
    kept = np.flatnonzero(~broken[derivations.sentence] & (derivations.rule >= 0))
    number = np.full(len(roots) + 1, -1)
    number[kept] = np.arange(len(kept))
    inner = kept[number[derivations.parent[kept]] >= 0]
    place = derivations.place[inner]
    inner, place = inner[place < MOST_PLACES], place[place < MOST_PLACES]
    children = np.full((len(kept), MOST_PLACES), -1)
    children[number[derivations.parent[inner]], place] = number[inner]
    root = np.ones(len(kept), bool)
    root[number[inner]] = False
    return Nodes(derivations.rule[kept], children, root)


@allocating
def expect(first: Integers, weights: Vector, nodes: Nodes, counts: Vector) -> float:
    """The bits of the derivations, with roots in the first half. Unless empty, `counts` gains the uses."""
    size = len(nodes.rule)
    inside, outside = np.ones((size + 1, 2)), np.zeros((size + 1, 2))
    mass, below = np.empty(size), np.empty(1 << MOST_PLACES)
    bits, pending = 0.0, 1.0
    for visit in range(2 * size if len(counts) else size):  # Up from the leaves, then down from the roots.
        node = size - 1 - visit if visit < size else visit - size
        at = first[nodes.rule[node]]
        cases = (first[nodes.rule[node] + 1] - at) >> 1
        below[0], places = 1.0, 0
        while 1 << places < cases:
            for case in range(1 << places):
                below[case + (1 << places)] = below[case] * inside[nodes.children[node, places], 1]
                below[case] *= inside[nodes.children[node, places], 0]
            places += 1
        if visit < size:
            one = other = 1e-150
            for case in range(cases):
                one += weights[at + 2 * case] * below[case]
                other += weights[at + 2 * case + 1] * below[case]
            mass[node] = one + other
            inside[node, 0], inside[node, 1] = one / mass[node], other / mass[node]
            pending *= one if nodes.root[node] else mass[node]
            if pending < 1e-100:
                bits, pending = bits - math.log2(pending), 1.0
            continue
        # Going down, `outside` holds the posterior of each half.
        one = (1.0 if nodes.root[node] else outside[node, 0]) / (inside[node, 0] * mass[node])
        other = outside[node, 1] / (inside[node, 1] * mass[node])
        for case in range(cases):
            own, twin = (
                one * weights[at + 2 * case] * below[case],
                other * weights[at + 2 * case + 1] * below[case],
            )
            counts[at + 2 * case] += own
            counts[at + 2 * case + 1] += twin
            for place in range(places):
                outside[nodes.children[node, place], case >> place & 1] += own + twin
    return bits - math.log2(pending)
