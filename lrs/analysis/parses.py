"""What parsing one sentence gives."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from lrs.grammar import Rule
from lrs.trees.brackets import NO_PARSE, SKIPPED
from lrs.trees.tree import Tree

BARE = "?"
"""The label of a fragment that is one word of no class."""


class Parse(NamedTuple):
    """One tree of a sentence."""

    tree: Tree
    log2_prob: float


class Analysis(NamedTuple):
    """The outcome for one sentence. To have no parse is an outcome too."""

    tokens: tuple[str, ...]
    line: int = 0
    skipped: str | None = None
    """The limit that the sentence is past."""
    log2_prob: float | None = None
    """Summed over all parses. None if there is no parse, or if totals were not asked for."""
    parses: int | float | None = 0
    """Their exact number, or `math.inf`. None if there are some, and totals were not asked for."""
    trees: tuple[Parse, ...] = ()
    """The best first."""
    fragments: tuple[Tree, ...] = ()
    """Where there is no parse: the best sequence of trees that covers the sentence."""
    guessed: tuple[str, ...] = ()
    """The unknown words, which were guessed."""
    pruned: bool = False
    """Unlikely analyses were left out, so a more probable tree may exist."""
    brackets: str | None = None
    """If it was asked for in the place of `trees` and `fragments`: the line that `sls parse` prints."""

    @property
    def tree(self) -> Tree | None:
        """The best tree, if there is a parse."""
        return self.trees[0].tree if self.trees else None

    @property
    def shown(self) -> tuple[Parse, ...]:
        """The parses; or, so that every sentence has one tree, a root that says why there are none."""
        stand_in = Tree(SKIPPED, self.tokens) if self.skipped else Tree(NO_PARSE, self.fragments)
        return self.trees or (Parse(stand_in, -math.inf),)


class Derivation(NamedTuple):
    """One use of a rule, with nothing spliced out or renamed."""

    name: str
    """The class."""
    rule: Rule | None
    """None for a guess, whose one child is the unknown word."""
    children: tuple[Derivation | str, ...]
    """One for each symbol of the rule but `JOIN`: the use of a rule, or the text that a terminal matched."""


def led_by(first: Parse, parses: Sequence[Parse]) -> tuple[Parse, ...]:
    """As many parses, with that one first, so that to ask for more trees never changes the first."""
    at = next((at for at, parse in enumerate(parses) if parse.tree == first.tree), len(parses) - 1)
    return first, *parses[:at], *parses[at + 1 :]
