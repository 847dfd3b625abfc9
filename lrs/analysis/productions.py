"""A grammar's rules in the shapes that analysis can use, each remembering the rule that it came from."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lrs.grammar import JOIN, Grammar, Pattern, Rule, Word
from lrs.grammar.joins import check_join

Terminal = Word | Pattern
Part = int | Terminal
"""A number stands for a symbol: first the grammar's classes, then helpers and terminals as they are met."""

_MOST_NULLABLE = 3


class Production(NamedTuple):
    """A rule, or the part of one that a helper stands for."""

    left: int
    parts: tuple[Part, ...]
    positions: Sequence[int]
    """Where the parts stand in the rule's right side."""
    weight: int
    """Its index in a vector of weights: those of the rules, then of each class's guess, then a 1."""


class Productions:
    """The rules, sorted by what they make.

    `words` have one terminal, `joins` make one token out of morphs, and `phrases` hold only symbols. A
    terminal or a run of morphs inside a phrase becomes a symbol of its own. A phrase with many parts that may
    be empty is chained through helpers, so that leaving them out in every way does not take exponential time.
    """

    def __init__(self, grammar: Grammar) -> None:
        self.classes = self.symbols = len(grammar.classes)
        self.rules = len(grammar.rules)
        self.certain = self.rules + self.classes
        self.found = {
            index: frozenset(entry.found) for index, entry in enumerate(grammar.classes) if entry.found
        }
        self.words: list[Production] = []
        self.joins: list[Production] = []
        self.phrases: list[Production] = []
        self.terminals: dict[Terminal, int] = {}
        numbers = self._numbers = grammar.class_index
        self.start = numbers[grammar.start]
        for index, rule in enumerate(grammar.rules):
            left, right = numbers[rule.left], rule.right
            if len(right) == 1 and isinstance(right[0], Terminal):
                self.words.append(Production(left, right, (0,), index))  # type: ignore[arg-type]
            elif JOIN in right:
                self._add_joined(rule, index)
            else:
                parts = [numbers[s] if type(s) is str else self._terminal(s) for s in right]  # type: ignore[arg-type]
                self.phrases.append(Production(left, tuple(parts), range(len(parts)), index))
        self.nullable = self._nullable()
        self.empty: list[Production] = []
        """Those that can make the empty string."""
        if self.nullable:
            self.phrases = [link for phrase in self.phrases for link in self._chained(phrase)]
            self.empty = [one for one in self.phrases + self.joins if self.nullable.issuperset(one.parts)]

    def _helper(self) -> int:
        self.symbols += 1
        return self.symbols - 1

    def _terminal(self, terminal: Terminal) -> int:
        if terminal not in self.terminals:
            self.terminals[terminal] = symbol = self._helper()
            self.words.append(Production(symbol, (terminal,), (0,), self.certain))
        return self.terminals[terminal]

    def _add_joined(self, rule: Rule, index: int) -> None:
        check_join(rule)
        runs: list[dict[int, Part]] = []
        for position, symbol in enumerate(rule.right):
            joined = position > 0 and rule.right[position - 1] is JOIN
            if symbol is not JOIN:
                runs += [] if joined else [{}]
                runs[-1][position] = self._numbers[symbol] if isinstance(symbol, str) else symbol
        left = self._numbers[rule.left]
        if len(runs) == 1:
            self.joins.append(Production(left, tuple(runs[0].values()), tuple(runs[0]), index))
            return
        parts = []
        for run in runs:
            part = run[min(run)]
            if len(run) > 1:
                part = self._helper()
                self.joins.append(Production(part, tuple(run.values()), tuple(run), self.certain))
            parts.append(part if isinstance(part, int) else self._terminal(part))
        self.phrases.append(Production(left, tuple(parts), tuple(map(min, runs)), index))

    def _nullable(self) -> set[Part]:
        found: list[Part] = list({phrase.left for phrase in self.phrases if not phrase.parts})
        if not found:
            return set()
        users: dict[Part, list[Production]] = defaultdict(list)
        for production in self.phrases + self.joins:
            for part in set(production.parts):
                users[part].append(production)
        nullable = set(found)
        for symbol in found:
            for production in users[symbol]:
                if production.left not in nullable and nullable.issuperset(production.parts):
                    nullable.add(production.left)
                    found.append(production.left)
        return nullable

    def _chained(self, phrase: Production) -> list[Production]:
        links = []
        left, parts, positions, weight = phrase
        optional = [index for index, part in enumerate(parts) if part in self.nullable]
        while len(optional) > _MOST_NULLABLE:
            cut, helper = optional[-_MOST_NULLABLE], self._helper()
            links.append(Production(helper, parts[cut:], positions[cut:], self.certain))
            del optional[-_MOST_NULLABLE:]
            if self.nullable.issuperset(parts[cut:]):
                self.nullable.add(helper)
                optional.append(cut)
            parts, positions = (*parts[:cut], helper), positions[: cut + 1]
        return [Production(left, parts, positions, weight), *links]
