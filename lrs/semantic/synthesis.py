"""Semantic synthesis: trees drawn from a semantic grammar, and paraphrase by substitution within a class."""

from collections.abc import Iterator

import numpy as np

from lrs.grammar import Rule, Word
from lrs.semantic.analysis import Semantics
from lrs.semantic.tagmemes import Tagmeme, named
from lrs.tree import Tree

MOST_MEMBERS = 20
"""The likeliest members of a class that are tried at one node."""


def paraphrases(semantics: Semantics, tree: Tree, words: bool = True) -> list[tuple[Tree, float]]:
    """The trees that differ by one rule from the same class, with their log₂ probabilities.

    What was applied at a place goes to the place of the same name. Changes of construction come first, and
    then, if `words`, changes of a word; each kind by its probability.
    """
    grammar, wrapped = semantics.grammar, tree.label != semantics.root
    found, _ = semantics.parser([tree]).derivations(np.zeros(1, np.int64), -1)
    paths = list(_paths(tree))
    changed: dict[Tree, bool] = {}
    for index, node in zip(found.rule.tolist(), (found.start - wrapped).tolist(), strict=True):
        rule = grammar.rules[index]
        if node >= 0 and (old := _member(rule)) and (words or old.degree):
            others = sorted(grammar.rules_of[rule.left], key=lambda other: -other.probability)
            for new in [new for new in map(_member, others) if new and new != old][:MOST_MEMBERS]:
                changed.setdefault(_substituted(tree, paths[node], old, new), not old.degree)
    scored = zip(changed, semantics.log2_probs(changed), strict=True)
    return sorted(scored, key=lambda pair: (changed[pair[0]], -round(pair[1], 6)))


def _member(rule: Rule) -> Tagmeme | None:
    return named(rule.right[0].text) if len(rule.right) == 1 and isinstance(rule.right[0], Word) else None


def _paths(tree: Tree) -> Iterator[tuple[int, ...]]:
    """The way down to each node, in preorder."""
    waiting: list[tuple[Tree, tuple[int, ...]]] = [(tree, ())]
    while waiting:
        node, path = waiting.pop()
        yield path
        waiting += [
            (child, (*path, at)) for at, child in enumerate(node.children) if isinstance(child, Tree)
        ][::-1]


def _substituted(tree: Tree, path: tuple[int, ...], old: Tagmeme, new: Tagmeme) -> Tree:
    above = [tree]
    for at in path:
        above.append(above[-1].children[at])  # type: ignore[arg-type]
    below = [child for child in above.pop().children if isinstance(child, Tree)]
    result = new.applied([below[position] for position in old.order])
    for parent, at in zip(above[::-1], path[::-1], strict=True):
        result = Tree(parent.label, (*parent.children[:at], result, *parent.children[at + 1 :]))
    return result
