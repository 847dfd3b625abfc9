"""Semantic synthesis: trees drawn from a semantic grammar, and paraphrase by substitution within a class."""

import numpy as np

from lrs.grammar import Rule, Word
from lrs.semantic.analysis import Semantics
from lrs.semantic.fragments import replaced, subtrees
from lrs.semantic.tagmemes import Tagmeme, named
from lrs.trees.tree import Tree

MOST_MEMBERS = 20
"""The likeliest members of a class that are tried at one node."""


def paraphrases(semantics: Semantics, tree: Tree, words: bool = True) -> list[tuple[Tree, float]]:
    """The trees that differ by one rule from the same class, with their log₂ probabilities.

    What was applied at a place goes to the place of the same name. Changes of construction come first, and
    then, if `words`, changes of a word; each kind by its probability.
    """
    grammar, wrapped = semantics.grammar, tree.label != semantics.root
    found, _ = semantics.parser([tree]).derivations(np.zeros(1, np.int64), -1)
    nodes = list(subtrees(tree))
    changed: dict[Tree, bool] = {}
    for index, node in zip(found.rule.tolist(), (found.start - wrapped).tolist(), strict=True):
        rule = grammar.rules[index]
        if node >= 0 and (old := _member(rule)) and (words or old.degree):
            others = sorted(grammar.rules_of[rule.left], key=lambda other: -other.probability)
            subtree, path = nodes[node]
            below = [child for child in subtree.children if isinstance(child, Tree)]
            for new in [new for new in map(_member, others) if new and new != old][:MOST_MEMBERS]:
                changed.setdefault(
                    replaced(tree, path, new.applied([below[at] for at in old.order])), not old.degree
                )
    scored = zip(changed, semantics.log2_probs(changed), strict=True)
    return sorted(scored, key=lambda pair: (changed[pair[0]], -round(pair[1], 6)))


def _member(rule: Rule) -> Tagmeme | None:
    return named(rule.right[0].text) if len(rule.right) == 1 and isinstance(rule.right[0], Word) else None
