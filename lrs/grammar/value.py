"""A probabilistic context-free grammar, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lrs.errors import LrsError


class Word(NamedTuple):
    """A literal terminal, in NFC. One that holds spaces matches one such token, or a run of tokens."""

    text: str
    any_case: bool = False


class Pattern(NamedTuple):
    """A terminal that matches each whole token that its regular expression does.

    A negative priority makes it a fallback, tried only on a token that nothing of a higher priority matches.
    """

    regex: str
    priority: int = 0
    kind: str = "pattern"
    """Keeps /./ apart from the word ".", which would otherwise be an equal tuple."""


class Join(Enum):
    """The boundary between two morphs of one word: `plural: stem _JOIN "s"`."""

    JOIN = "_JOIN"


JOIN = Join.JOIN

Symbol = str | Word | Pattern | Join
"""What the right side of a rule holds. A plain string names a class, and is a place of application."""


class Rule(NamedTuple):
    """`left → right`. No two rules of a grammar have the same two sides."""

    number: int
    """Permanent: it outlives changes to the rule, and is never given to another."""
    left: str
    right: tuple[Symbol, ...]
    probability: float
    given: float = 0.0
    """The probability that the user gave it, which counts as evidence. Zero for a learned rule."""
    line: int = 0
    """Where the source file spells it, or the rule that it was copied from. Zero for a new rule."""
    superscripts: tuple[int, ...] = ()
    """The names of its places (§6), left to right. Empty when they are named by position."""
    alias: str | None = None


class Class(NamedTuple):
    """A syntactic class. Requests may call it by its name or by its numeral (§7.4)."""

    numeral: int
    name: str
    origins: tuple[str, ...] = ()
    """The classes that it was merged or split from."""
    label: str | None = None
    """What trees call it, if not its name: a subclass of a treebank's NP is still NP."""
    inline: bool = False
    """Trees show its children in its stead: the helper behind `x+`, or a Lark rule named `_x`."""
    learned: bool = False
    """The loop made it."""
    found: tuple[str, ...] = ()
    """The words or stems that the loop listed in it. Fallback patterns go on taking these, as they did
    before."""


class Place(NamedTuple):
    """One mention of a class on the right side of a rule (§4.4)."""

    rule: int
    """The rule's number."""
    position: int
    """An index into its right side."""


class Source(NamedTuple):
    """The file that a grammar was read from, kept so that it can be written back patched."""

    text: str
    format: str
    name: str


class LarkHabits(NamedTuple):
    """What a .lark file says of reading text and of naming nodes, which no rule holds."""

    ignored: tuple[str, ...] = ()
    """The regular expressions of `%ignore`, other than white space."""
    glued: tuple[str, ...] = ()
    """Those of the upper-case alternatives that are read as phrases, and that Lark reads as one word."""
    unseen: tuple[str, ...] = ()
    """Rules, once for each child that only Lark's trees have: white space, or None for an absent `[x]`."""
    collapsing: frozenset[str] = frozenset()
    """The classes that are defined as `?name`."""
    keeping: frozenset[str] = frozenset()
    """The classes that are defined as `!name`, whose literals count as children."""


@dataclass(frozen=True)
class Grammar:
    """Classes and their rules. The probabilities of a class's rules sum to 1, if it has any."""

    start: str
    classes: tuple[Class, ...]
    rules: tuple[Rule, ...]
    last_rule_number: int
    last_numeral: int
    source: Source | None = field(default=None, compare=False, repr=False)
    notices: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """What the reader has to mention once, such as rescaled weights."""
    habits: LarkHabits | None = field(default=None, compare=False, repr=False)
    """The store keeps only the source, so ask `lrs.formats.habits.habits_of`."""

    @cached_property
    def class_index(self) -> dict[str, int]:
        """Each class's position in `classes`, by which arrays of classes are indexed."""
        return {entry.name: index for index, entry in enumerate(self.classes)}

    @cached_property
    def rule_index(self) -> dict[int, int]:
        """Each rule number's position in `rules`, by which arrays of rules are indexed."""
        return {rule.number: index for index, rule in enumerate(self.rules)}

    @cached_property
    def rules_of(self) -> dict[str, list[Rule]]:
        """The rules of every class."""
        found: dict[str, list[Rule]] = {entry.name: [] for entry in self.classes}
        for rule in self.rules:
            found[rule.left].append(rule)
        return found

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Every place, rule by rule and left to right, by which arrays of places are indexed."""
        return tuple(
            Place(rule.number, position)
            for rule in self.rules
            for position, symbol in enumerate(rule.right)
            if isinstance(symbol, str)
        )

    @cached_property
    def first_place(self) -> tuple[int, ...]:
        """Where each rule's places begin in `places`, and where the last one's end."""
        degrees = (sum(isinstance(symbol, str) for symbol in rule.right) for rule in self.rules)
        return tuple(accumulate(degrees, initial=0))

    @cached_property
    def names(self) -> dict[int, str]:
        """Each class's name, by its numeral."""
        return {entry.numeral: entry.name for entry in self.classes}

    def rule(self, number: int) -> Rule:
        """The rule with that permanent number."""
        return self.rules[self.rule_index[number]]

    def reweighted(self, probabilities: Iterable[float]) -> Grammar:
        """The same rules with new probabilities, given in the order of `rules`."""
        pairs = zip(self.rules, probabilities, strict=True)
        return replace(self, rules=tuple(Rule._make((*rule[:3], float(p), *rule[4:])) for rule, p in pairs))


def check_grammar(given: object) -> None:
    """Refuse what a caller has mistaken for a grammar."""
    if not isinstance(given, Grammar):
        hint = "lrs.read_grammar(path) reads one, and lrs.grammar_from_text(text)"
        raise LrsError(f"expected a Grammar, and got {type(given).__name__}; {hint}")


def grammar_of(rules: Iterable[tuple[str, Iterable[Symbol], float]], start: str | None = None) -> Grammar:
    """A grammar from (left, right, weight) triples. Equal rules add up, and each class is scaled to 1."""
    weights: dict[tuple[str, tuple[Symbol, ...]], float] = {}
    totals: dict[str, float] = {}
    for left, symbols, weight in rules:
        sides = left, tuple(symbols)
        weights[sides] = weights.get(sides, 0.0) + weight
        totals[left] = totals.get(left, 0.0) + weight
    mentioned = (symbol for _, right in weights for symbol in right if isinstance(symbol, str))
    names = dict.fromkeys([*totals, *([start] if start else []), *mentioned])
    numbered = tuple(
        Rule(number, left, right, weight / totals[left], weight / totals[left])
        for number, ((left, right), weight) in enumerate(weights.items(), 1)
    )
    classes = tuple(Class(numeral, name) for numeral, name in enumerate(names, 1))
    return Grammar(start or next(iter(names)), classes, numbered, len(numbered), len(classes))


def spell_symbol(symbol: Symbol) -> str:
    """A symbol as messages and the store show it."""
    if isinstance(symbol, Word):
        return (
            '"' + symbol.text.replace("\\", "\\\\").replace('"', '\\"') + ('"i' if symbol.any_case else '"')
        )
    if isinstance(symbol, Pattern):
        return f"/{symbol.regex}/"
    return symbol if isinstance(symbol, str) else symbol.value


def spell_rule(left: str, right: Iterable[Symbol]) -> str:
    """A rule as messages and the store show it."""
    return " ".join([left, "->", *map(spell_symbol, right)])
