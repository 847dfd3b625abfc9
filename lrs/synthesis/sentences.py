"""A derivation as tokens and as a tree."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum, log2

from lrs.formats.nodes import Nodes
from lrs.grammar import JOIN, Grammar, Join, Rule
from lrs.trees.tree import Tree, leaves


@dataclass(frozen=True)
class Synthesis:
    """A sentence, and the derivation that made it."""

    grammar: Grammar = field(repr=False, compare=False)
    rules: tuple[Rule, ...] = field(repr=False)
    """In the order of a leftmost derivation."""
    morphs: tuple[str, ...]
    """What each terminal gave, left to right."""
    nodes: Nodes | None = field(default=None, repr=False, compare=False)
    """How trees show each rule, which the sentences of one grammar share."""

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """A literal that holds spaces is several tokens, and joined morphs are one."""
        if any(JOIN in rule.right for rule in self.rules):
            return leaves(self.tree)
        return tuple([token for morph in self.morphs for token in morph.split()])

    @property
    def log2_prob(self) -> float:
        """Of this derivation. An ambiguous sentence is more probable than any one of its trees."""
        return fsum(log2(rule.probability) for rule in self.rules)

    @cached_property
    def tree(self) -> Tree:
        """As analysis shows it. It is built from the right, so that depth costs no recursion."""
        morphs = self._morphs_by_rule()
        nodes = self.nodes if self.nodes is not None else Nodes(self.grammar)
        built: list[list[Tree | str]] = []
        counted: list[int] = []
        for index in range(len(self.rules) - 1, -1, -1):
            rule, own = self.rules[index], iter(morphs[index])
            runs: list[list[list[Tree | str]]] = []
            count = 0
            for before, symbol in zip((None, *rule.right), rule.right, strict=False):
                if symbol is not JOIN:
                    runs += [] if before is JOIN else [[]]
                    runs[-1].append(built.pop() if isinstance(symbol, str) else [*next(own).split()])
                    count += counted.pop() if isinstance(symbol, str) else 0
            children = [child for run in runs for child in (run[0] if len(run) == 1 else _as_word(run))]
            node = nodes[self.grammar.rule_index[rule.number]]
            counted.append(node.counts_for(count))
            if not index:
                children = [node.as_root(count, (*children,))]
            built.append([Tree(node.label, (*children,))] if index and node.is_shown(count) else children)
        root = built[0][0]
        assert isinstance(root, Tree)
        return root

    def _morphs_by_rule(self) -> list[list[str]]:
        found: list[list[str]] = []
        morphs = iter(self.morphs)
        pending: list[int | None] = [None]  # None for a class, else the rule that a terminal belongs to.
        while pending:
            if (owner := pending.pop()) is not None:
                found[owner].append(next(morphs))
                continue
            right = self.rules[len(found)].right
            pending += [None if isinstance(s, str) else len(found) for s in reversed(right) if s is not JOIN]
            found.append([])
        return found


def _as_word(run: list[list[Tree | str]]) -> list[Tree | str]:
    word = "".join(" ".join(leaves(Tree("", tuple(part)))) for part in run)
    return [*unicodedata.normalize("NFC", word).split()]


def joined(pieces: Iterable[str | Join]) -> list[str]:
    """The words that morphs and the boundaries between them make."""
    words: list[str] = []
    joining = False
    for piece in pieces:
        if not isinstance(piece, Join):
            words.append(unicodedata.normalize("NFC", (words.pop() if joining and words else "") + piece))
        joining = isinstance(piece, Join)
    return words
