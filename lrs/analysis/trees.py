"""Trees and derivations from the rows that `derive` writes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.backtrace import KIND, MORPH, PARENT, RULE
from lrs.analysis.forest import TERMINAL
from lrs.analysis.parses import BARE, Derivation
from lrs.analysis.weighted import WeightedGrammar
from lrs.native.arrays import Integers
from lrs.trees.tree import Tree

Rows = NDArray[np.int32]


class Builder:
    """Most rows show in no tree, so those are dropped first, for many derivations at once."""

    def __init__(self, parser: WeightedGrammar, texts: list[str], morphs: bool) -> None:
        self._parser, self._texts, self._morphs = parser, texts, morphs

    def trees(self, rows: Rows, tokens: Sequence[str]) -> list[Tree]:
        """The roots of one derivation, with inline classes spliced out."""
        return self.all_trees(rows, np.array([0, len(rows)]), [tokens])[0]

    def all_trees(self, rows: Rows, first: Integers, sentences: Sequence[Sequence[str]]) -> list[list[Tree]]:
        """The same for several. That of sentence s has the rows from `first[s]` to `first[s + 1]`."""
        numbers, shown = self.shown(rows, self._morphs, raw=False)
        columns, bounds = [numbers.tolist(), *shown.T.tolist()], np.searchsorted(numbers, first).tolist()
        roots = (
            self._build([column[low:high] for column in columns], tokens, raw=False)
            for low, high, tokens in zip(bounds, bounds[1:], sentences, strict=False)
        )
        return [[Tree(BARE, (root,)) if isinstance(root, str) else root for root in own] for own in roots]

    def derivation(self, rows: Rows, tokens: Sequence[str]) -> Derivation:
        """A full parse, rule by rule."""
        numbers, shown = self.shown(rows, morphs=True, raw=True)
        return self._build([numbers.tolist(), *shown.T.tolist()], tokens, raw=True)[0]

    def shown(self, rows: Rows, morphs: bool, raw: bool) -> tuple[Integers, Rows]:
        """The rows that may make something, with their numbers. Parents are the nearest among them."""
        rows, compiled = rows.copy(), self._parser.compiled
        kinds, parents, is_morph = rows[:, KIND], rows[:, PARENT], rows[:, MORPH] >= 0
        hidden = is_morph
        if morphs:  # A word gives way to its parts.
            hidden = (kinds < 0) & ~is_morph & np.append(is_morph[1:], False)
        if not raw:
            inline = np.append(compiled.inline, False)[kinds] & (parents >= 0) & ~hidden
            inline &= compiled.nodes.are_plain | (rows[:, RULE] < 0)
            for row in np.flatnonzero(inline & is_morph).tolist():
                if self._texts[rows[row, MORPH]] and row not in parents[row + 1 : row + 2]:
                    kinds[row], inline[row] = TERMINAL, False  # Its text stays.
            hidden = hidden | inline
            above, inline = np.flatnonzero(~hidden), np.append(inline, False)
            while len(above := above[inline[parents[above]]]):
                parents[above] = parents[parents[above]]
        return np.flatnonzero(~hidden), rows[~hidden]

    def _build(self, columns: Sequence[Sequence[int]], tokens: Sequence[str], raw: bool) -> list[Any]:
        """From the last row to the first, so that depth costs no recursion."""
        labels, new = self._parser.compiled.labels, tuple.__new__
        nodes = None if raw or self._parser.compiled.nodes.are_plain else self._parser.compiled.nodes
        counted: dict[int, int] = {}  # By row: how many children Lark would count so far.
        made: list[Any] = []
        # Beside each thing made, after a sentinel. A node's children are on top, first one last.
        parents = [-2]
        for row, rule, kind, parent, _, start, end, morph in zip(*map(reversed, columns), strict=True):
            if kind < 0:
                made.append(self._texts[morph] if morph >= 0 else tokens[end - 1])
                if end - start > 1 and morph < 0:
                    made[-1:] = [" ".join(tokens[start:end])] if raw else reversed(tokens[start:end])
                    parents += [parent] * (len(made) - len(parents))
                parents.append(parent)
                continue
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
            else:
                made.append(new(Tree, (labels[kind], tuple(children))))
                if nodes is not None:
                    counted[parent] = counted.get(parent, 0) + 1
            parents.append(parent)
        return made[::-1]
