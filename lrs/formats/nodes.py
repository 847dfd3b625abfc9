"""What trees call the node of each rule, as Lark does: by its alias, and not at all for some."""

from collections import Counter
from typing import NamedTuple

from lrs.formats.habits import habits_of
from lrs.grammar import Grammar, Pattern, Rule, Symbol, Word, spell_rule
from lrs.grammar.value import LarkHabits
from lrs.trees.tree import Tree


class Node(NamedTuple):
    """The node that one rule makes. Lark counts its classes and patterns as children, but no literal."""

    label: str
    inline: bool
    collapses: bool
    """It is left out if it has one child: `?name`."""
    tokens: int
    """The terminals that count as its children."""
    silent: bool
    """Nothing under it counts as a child: `_NAME`."""

    def is_shown(self, children: int) -> bool:
        """Given the children that its classes count for."""
        return not (self.inline or (self.collapses and children + self.tokens == 1))

    def counts_for(self, children: int) -> int:
        """The children that it is to its parent."""
        return 0 if self.silent else children + self.tokens if self.inline else 1

    def as_root(self, children: int, parts: tuple[Tree | str, ...]) -> Tree:
        """A root that is left out takes the name of its one child, and keeps the words on either side."""
        at = next((at for at, part in enumerate(parts) if isinstance(part, Tree)), None)
        if at is None or (len(parts) > 1 if self.inline else self.is_shown(children)):
            return Tree(self.label, parts)
        only = parts[at]
        assert isinstance(only, Tree)
        return Tree(only.label, (*parts[:at], *only.children, *parts[at + 1 :]))


class Nodes(dict[int, Node]):
    """By the rule's position in the grammar. Each is worked out when it is first needed."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._habits = grammar, habits_of(grammar) or LarkHabits()
        self._unseen = Counter(self._habits.unseen)
        hides_root = grammar.classes[grammar.class_index[grammar.start]].inline
        self.are_plain = not (hides_root or self._habits.collapsing or any(r.alias for r in grammar.rules))
        """Each node is called by its class, and left out if that is inline."""

    def __missing__(self, index: int) -> Node:
        node = self[index] = self._of(self._grammar.rules[index])
        return node

    def _of(self, rule: Rule) -> Node:
        habits, entry = self._habits, self._grammar.classes[self._grammar.class_index[rule.left]]
        tokens = sum(isinstance(symbol, Pattern) for symbol in rule.right)
        if rule.left in habits.keeping:
            tokens += sum(isinstance(symbol, Word) or self._is_silent(symbol) for symbol in rule.right)
        return Node(
            rule.alias or entry.label or entry.name,
            entry.inline and not rule.alias,
            rule.left in habits.collapsing and not rule.alias,
            tokens + self._unseen[spell_rule(rule.left, rule.right)],
            self._is_silent(rule.left),
        )

    def _is_silent(self, symbol: Symbol) -> bool:
        classes, index = self._grammar.classes, self._grammar.class_index
        return isinstance(symbol, str) and symbol.isupper() and classes[index[symbol]].inline
