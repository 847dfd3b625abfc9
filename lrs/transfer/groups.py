"""Transfer rules: connected groups of a grammar's rules, each under an interlingual name (Tosh 1965)."""

from __future__ import annotations

from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import product
from math import prod
from typing import NamedTuple

from lrs.errors import LrsError
from lrs.grammar import JOIN, Grammar, Pattern, Rule, Symbol, Word
from lrs.limits import MAX_EXPANSIONS

SILENT = "_"
"""The name of a group with one open place that adds nothing to the meaning of what fills it."""


class Open(NamedTuple):
    """A place that the group leaves open. Superscripts pair it with a place in another language."""

    label: str
    superscript: int


class Group(NamedTuple):
    """A rule, and for each of its places either an open place or a further group."""

    rule: Rule
    below: tuple[Group | Open, ...]

    @property
    def probability(self) -> float:
        """The product of the probabilities of its rules."""
        return self.rule.probability * prod(
            part.probability for part in self.below if isinstance(part, Group)
        )

    def frontier(self) -> Iterator[Symbol | Open]:
        """Its terminals and open places, left to right. An empty rule gives an empty morph."""
        below = iter(self.below)
        for symbol in self.rule.right or (Word(""),):
            part = next(below) if isinstance(symbol, str) else symbol
            if isinstance(part, Group):
                yield from part.frontier()
            else:
                yield part


class TransferRule(NamedTuple):
    """One half of a link between languages. It serves analysis and synthesis alike."""

    name: str
    group: Group


class Shape(NamedTuple):
    """A group as a transfer file spells it. A `*` in a class or a word stands for any letters."""

    label: str
    parts: tuple[Shape | Open | Symbol, ...]


def groups_of(shape: Shape, grammar: Grammar) -> list[Group]:
    """Every group of the grammar's rules that has the shape."""
    labels = [label for label in grammar.rules_of if _fits(label, shape.label)]
    return [group for label in labels for group in _groups_below(label, shape, grammar)]


def _groups_below(label: str, shape: Shape, grammar: Grammar) -> list[Group]:
    groups: list[Group] = []
    for rule in grammar.rules_of[label]:
        if len(rule.right) == len(shape.parts) and all(map(_may_be, rule.right, shape.parts)):
            places: list[list[Group] | list[Open]] = [
                _groups_below(symbol, part, grammar) if isinstance(part, Shape) else [Open(symbol, part[1])]
                for symbol, part in zip(rule.right, shape.parts, strict=True)
                if isinstance(symbol, str) and isinstance(part, Shape | Open)
            ]
            if len(groups) + prod(map(len, places)) > MAX_EXPANSIONS:
                raise LrsError(f"this stands for more than {MAX_EXPANSIONS:,} groups of rules")
            groups += [Group(rule, below) for below in product(*places)]
    return groups


def _may_be(symbol: Symbol, part: Shape | Open | Symbol) -> bool:
    if isinstance(part, Shape | Open):
        return isinstance(symbol, str) and _fits(symbol, part.label)
    if isinstance(part, Word):
        return isinstance(symbol, Word) and _fits(symbol.text, part.text)
    return symbol is JOIN if part is JOIN else isinstance(symbol, Pattern)


def _fits(text: str, spelled: str) -> bool:
    if "*" not in spelled:
        return text == spelled
    return fnmatchcase(text, spelled.replace("[", "[[]").replace("?", "[?]"))


def is_silent(rule: Rule) -> bool:
    """Whether a rule with no name only passes its one place on: a chain rule, or a stem and its endings."""
    if sum(isinstance(symbol, str) for symbol in rule.right) != 1:
        return False
    return is_one_word(rule) and not any(isinstance(symbol, Pattern) for symbol in rule.right)


def is_one_word(rule: Rule) -> bool:
    """Whether all the symbols of its right side are joined together."""
    return len(rule.right) == 2 * rule.right.count(JOIN) + 1
