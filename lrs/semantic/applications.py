"""Trees as arrays of rule applications, and the fixed cost of a rule that no grammar lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import log2
from typing import NamedTuple

import numpy as np

from lrs.grammar import Word
from lrs.native.arrays import Floats, Integers
from lrs.semantic.tagmemes import Tagmeme
from lrs.text.spelling import spelling_bits
from lrs.trees.brackets import ROOT
from lrs.trees.tree import Tree

ESCAPE = 1 / 128
"""At every node, the probability of spelling a rule out. So every tree has a probability, in every model."""
SYMBOL_BITS = 7.0
"""To say that a word or the end of the rule comes next. A label costs this too, and at least its due."""
_MOST_BITS = 600.0


class Nodes(NamedTuple):
    """The nodes of many trees, in preorder."""

    rule: Integers
    end: Integers
    """The first node after the subtree. A node's first child follows it; the next is at that one's end."""
    roots: Integers
    """The first node of each tree, and the number of nodes."""


@dataclass(frozen=True, eq=False)
class Applications:
    """Trees whose rules are numbered in the order of their first use."""

    rules: list[Tagmeme]
    nodes: Nodes

    @cached_property
    def labels(self) -> dict[str, int]:
        """The number of each syntactic class."""
        return {label: number for number, label in enumerate(dict.fromkeys(rule.left for rule in self.rules))}

    @cached_property
    def lefts(self) -> Integers:
        """The syntactic class of each rule."""
        return np.array([self.labels[rule.left] for rule in self.rules], np.int64)

    @cached_property
    def spelled_bits(self) -> Floats:
        """What each rule costs when it is spelled out."""
        label = max(SYMBOL_BITS, log2(len(self.labels) + 2))

        def bits(rule: Tagmeme) -> float:
            parts = (
                SYMBOL_BITS + spelling_bits(s.text) if isinstance(s, Word) else label + 0.1
                for s in rule.right
            )
            return min(SYMBOL_BITS + sum(parts), _MOST_BITS)

        return np.array(list(map(bits, self.rules)))

    @cached_property
    def tree_of_node(self) -> Integers:
        """The tree that each node is in."""
        return np.repeat(np.arange(len(self.nodes.roots) - 1), np.diff(self.nodes.roots))

    def totals(self, per_rule: Floats | Integers) -> Floats:
        """For each tree, the sum of a value over the rules that it applies."""
        return np.bincount(self.tree_of_node, per_rule[self.nodes.rule], len(self.nodes.roots) - 1).astype(
            float
        )

    def uses(self, trees: Integers) -> Integers:
        """How often each rule is applied in some trees."""
        return np.bincount(self.nodes.rule[np.isin(self.tree_of_node, trees)], minlength=len(self.rules))

    @cached_property
    def words(self) -> Floats:
        """The length of each tree's sentence."""
        return self.totals(np.array([len(rule.right) - rule.degree for rule in self.rules], np.int64))


def applications_of(trees: Iterable[Tree], root: str | None = None) -> Applications:
    """Trees that are not all under one label, or under that one, are put under it or under TOP."""
    trees = list(trees)
    root = root or (trees[0].label if len({tree.label for tree in trees}) == 1 else ROOT)
    numbers: dict[tuple[object, ...], int] = {}
    rules: list[Tagmeme] = []
    applied: list[int] = []
    ends: list[int] = []
    roots = [0]
    for tree in trees:
        waiting: list[Tree | int] = [tree if tree.label == root else Tree(root, (tree,))]
        while waiting:
            node = waiting.pop()
            if isinstance(node, int):
                ends[node] = len(applied)
                continue
            key = (
                node.label,
                *[(child,) if isinstance(child, str) else child.label for child in node.children],
            )
            if (number := numbers.setdefault(key, len(rules))) == len(rules):
                rules.append(
                    Tagmeme(node.label, tuple(s if isinstance(s, str) else Word(*s) for s in key[1:]))
                )
            waiting.append(len(applied))
            waiting += [child for child in node.children[::-1] if not isinstance(child, str)]
            applied.append(number)
            ends.append(0)
        roots.append(len(applied))
    return Applications(rules, Nodes(*(np.array(values, np.int64) for values in (applied, ends, roots))))
