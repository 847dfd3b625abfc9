"""Trees as arrays of rule applications, and the fixed cost of a rule that no grammar lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from math import log2
from typing import NamedTuple

import numpy as np

from lrs.grammar import Word
from lrs.native.arrays import Floats, Integers, run_starts, runs
from lrs.semantic.tagmemes import Tagmeme
from lrs.text.spelling import spelling_bits
from lrs.trees.chunks import Chunks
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
    chunks: Chunks[Nodes]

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
    def nodes(self) -> Nodes:
        """Of all the trees, in memory together."""
        return self.nodes_of(np.arange(len(self.words)))

    def nodes_of(self, trees: Integers) -> Nodes:
        """Of some trees, in rising order."""
        parts = []
        for (rule, end, roots), own, _ in self.chunks.holding(trees):
            chosen = runs(roots[own], sizes := np.diff(roots)[own])
            parts.append((rule[chosen], end[chosen] - chosen, sizes))
        rule, extents, sizes = map(np.concatenate, zip(*parts, strict=True))
        return Nodes(rule, np.arange(len(rule)) + extents, run_starts(sizes))

    def totals(self, per_rule: Floats | Integers) -> Floats:
        """For each tree, the sum of a value over the rules that it applies."""
        sums = [np.add.reduceat(per_rule[n.rule].astype(float), n.roots[:-1]) for n in self.chunks]
        return np.concatenate(sums)

    def uses(self, trees: Integers) -> Integers:
        """How often each rule is applied in some trees."""
        found = np.zeros(len(self.rules), np.int64)
        for (rule, _, roots), own, _ in self.chunks.holding(trees):
            found += np.bincount(rule[runs(roots[own], np.diff(roots)[own])], minlength=len(found))
        return found

    @cached_property
    def words(self) -> Floats:
        """The length of each tree's sentence."""
        return self.totals(np.array([len(rule.right) - rule.degree for rule in self.rules], np.int64))


def applications_of(trees: Iterable[Tree], root: str) -> Applications:
    """A tree that is not under that label is put under it."""
    rules: list[Tagmeme] = []
    return Applications(rules, Chunks(trees, partial(_nodes, root, {}, rules)))


def _nodes(
    root: str, numbers: dict[tuple[object, ...], int], rules: list[Tagmeme], trees: Iterable[Tree]
) -> Nodes:
    """Rules that are new are added to `numbers` and `rules`."""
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
    return Nodes(*(np.array(values, np.int64) for values in (applied, ends, roots)))
