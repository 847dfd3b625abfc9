"""Trees and derivations from the rows that `derive` writes."""

from collections.abc import Sequence
from typing import Any

from lrs.analysis.parses import BARE, Derivation
from lrs.analysis.weighted import WeightedGrammar
from lrs.trees.tree import Tree

Columns = Sequence[Sequence[int]]


class Builder:
    """Builds from the last row to the first, so that depth costs no recursion."""

    def __init__(self, parser: WeightedGrammar, texts: list[str], morphs: bool) -> None:
        self._parser, self._texts, self._morphs = parser, texts, morphs

    def trees(self, columns: Columns, tokens: Sequence[str], first: int = 0) -> list[Tree]:
        """The roots of rows that are numbered from `first`, with inline classes spliced out."""
        roots = self._build(columns, tokens, first, self._morphs, raw=False)
        return [Tree(BARE, (root,)) if isinstance(root, str) else root for root in roots]

    def derivation(self, columns: Columns, tokens: Sequence[str]) -> Derivation:
        """A full parse, rule by rule."""
        return self._build(columns, tokens, 0, morphs=True, raw=True)[0]

    def _build(
        self, columns: Columns, tokens: Sequence[str], first: int, morphs: bool, raw: bool
    ) -> list[Any]:
        labels, inline, new = self._parser.compiled.labels, self._parser.compiled.inline, tuple.__new__
        nodes = None if raw or self._parser.compiled.nodes.are_plain else self._parser.compiled.nodes
        counted: dict[int, int] = {}  # By row: how many children Lark would count so far.
        made: list[Any] = []
        # Beside each thing made, after a sentinel. A node's children are on top, first one last.
        parents = [-2]
        row, joined = first + len(columns[0]), False
        for rule, kind, parent, _, start, end, morph in zip(*map(reversed, columns), strict=True):
            row -= 1
            if morph >= 0 and not morphs:
                continue
            in_parts, joined = joined, morph >= 0
            if kind < 0:
                if morph >= 0 or not in_parts:
                    made.append(self._texts[morph] if morph >= 0 else tokens[end - 1])
                    parents.append(parent)
                    if end - start > 1 and morph < 0:
                        made[-1:] = [" ".join(tokens[start:end])] if raw else reversed(tokens[start:end])
                        parents += [parent] * (len(made) + 1 - len(parents))
            else:
                children = []
                while parents[-1] == row:
                    parents.pop()
                    children.append(made.pop())
                if morph >= 0 and not children and self._texts[morph]:
                    children.append(self._texts[morph])
                if raw:
                    grammar = self._parser.grammar
                    used = grammar.rules[rule] if rule >= 0 else None
                    made.append(Derivation(grammar.classes[kind].name, used, tuple(children)))
                elif nodes is not None and rule >= 0:
                    node, count = nodes[rule], counted.pop(row, 0)
                    counted[parent] = counted.get(parent, 0) + node.counts_for(count)
                    if parent < 0:
                        children = [node.as_root(count, tuple(children))]
                    elif node.is_shown(count):
                        children = [Tree(node.label, tuple(children))]
                    made += reversed(children)
                    parents += [parent] * len(children)
                    continue
                elif inline[kind] and parent >= 0:
                    made += reversed(children)
                    parents += [parent] * len(children)
                    continue
                else:
                    made.append(new(Tree, (labels[kind], tuple(children))))
                    if nodes is not None:
                        counted[parent] = counted.get(parent, 0) + 1
                parents.append(parent)
        return made[::-1]
