"""Trees and derivations from the rows that `derive` writes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lrs.analysis.derive import MORPH
from lrs.parses import BARE, Derivation
from lrs.tree import Tree

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from lrs.analysis.forest import Node
    from lrs.grammar import Grammar

    Rows = Sequence[Sequence[int]]


class Builder:
    """Builds from the last row to the first, so that depth costs no recursion."""

    def __init__(self, grammar: Grammar, nodes: list[Node], morphs: bool) -> None:
        self._grammar, self._nodes, self._morphs = grammar, nodes, morphs
        self._labels = [entry.label or entry.name for entry in grammar.classes]
        self._inline = [entry.inline for entry in grammar.classes]

    def trees(self, rows: Rows, first: int, tokens: Sequence[str]) -> list[Tree]:
        """The roots of rows that are numbered from `first`, with inline classes spliced out."""
        labels, inline = self._labels, self._inline

        def make(rule: int, kind: int, parent: int, children: list[Any]) -> list[Any]:
            return (
                children if inline[kind] and parent >= 0 else [Tree(labels[kind], tuple(reversed(children)))]
            )

        roots = self._build(rows, first, tokens, self._morphs, make)
        return [Tree(BARE, (root,)) if isinstance(root, str) else root for root in roots]

    def derivation(self, rows: Rows, tokens: Sequence[str]) -> Derivation:
        """A full parse, rule by rule."""
        classes, rules = self._grammar.classes, self._grammar.rules

        def make(rule: int, kind: int, parent: int, children: list[Any]) -> list[Any]:
            return [
                Derivation(classes[kind].name, rules[rule] if rule >= 0 else None, tuple(reversed(children)))
            ]

        return self._build(rows, 0, tokens, True, make)[0]

    def _build(
        self, rows: Rows, first: int, tokens: Sequence[str], morphs: bool, make: Callable[..., list[Any]]
    ) -> list[Any]:
        below: list[list[Any]] = [[] for _ in range(len(rows) + 1)]
        for index in range(len(rows) - 1, -1, -1):
            rule, kind, parent, _, start, end, morph = rows[index]
            siblings, children = below[parent - first if parent >= 0 else -1], below[index]
            if morph >= 0:
                if not morphs:
                    continue
                if not children and self._nodes[morph].text:
                    children.append(self._nodes[morph].text)
            elif kind < 0 and not (morphs and index + 1 < len(rows) and rows[index + 1][MORPH] >= 0):
                children.append(tokens[start] if end - start == 1 else " ".join(tokens[start:end]))
            siblings += children if kind < 0 else make(rule, kind, parent, children)
        return below[-1][::-1]
