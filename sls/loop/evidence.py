"""What an operation goes by: the grammar as it now stands, and the cycle's analysis."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lrs.grammar import JOIN, Grammar, Rule, Symbol, spell_rule
from lrs.grammar.fallbacks import has_fallback
from lrs.grammar.naming import free_name, name_part
from lrs.requests import Request
from sls.errors import SlsError
from sls.loop.anatomy import Anatomy, families, is_lexical
from sls.loop.classification import Classification
from sls.loop.description import Vector, class_counts
from sls.loop.guard import Proposal
from sls.loop.vetoes import squeezed

Edit = Proposal[tuple[Request, ...]]


@dataclass
class Evidence:
    """Operations earlier in the cycle may have changed the grammar since it was analysed."""

    grammar: Grammar
    counts: Vector
    """How often each rule is expected to have applied."""
    classification: Classification
    protect: Collection[str] = ()
    settled: bool = True
    """Coverage has stopped growing. Until then, how the classes were used is a poor guide to them."""

    @classmethod
    def of(cls, analysis: Classification, protect: Collection[str] = ()) -> "Evidence":
        """The evidence for the very grammar that was analysed."""
        return cls(analysis.grammar, analysis.statistics.rule_counts, analysis, protect)

    @cached_property
    def uses(self) -> dict[str, float]:
        """How often each class was used."""
        totals = class_counts(self.grammar, self.counts).tolist()
        return dict(zip(self.grammar.class_index, totals, strict=True))

    @cached_property
    def count(self) -> dict[int, float]:
        """How often each rule was used, by its number."""
        return dict(zip(self.grammar.rule_index, self.counts.tolist(), strict=True))

    @cached_property
    def mentions(self) -> dict[str, list[Rule]]:
        """The rules that have each class on their right side."""
        found: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.grammar.rules:
            for symbol in dict.fromkeys(rule.right):
                if isinstance(symbol, str):
                    found[symbol].append(rule)
        return found

    @cached_property
    def learned(self) -> set[str]:
        """The classes that the loop made."""
        return {entry.name for entry in self.grammar.classes if entry.learned}

    @cached_property
    def family(self) -> dict[str, str]:
        """For each class, the one that it descends from by splits, or itself."""
        return families(self.grammar)

    @cached_property
    def morphs(self) -> set[str]:
        """Stem and ending classes. They belong to the level below, so syntax leaves them alone."""
        return morph_classes(self.grammar)

    @cached_property
    def word_classes(self) -> set[str]:
        """The classes that list words and have no phrase rule."""
        return {
            name
            for name, rules in self.grammar.rules_of.items()
            if any(map(is_lexical, rules)) and all(is_lexical(rule) or len(rule.right) == 1 for rule in rules)
        }

    @cached_property
    def protected_rules(self) -> set[int]:
        """The rules that the user protects, by themselves or with their class."""
        return protected_rules(self.grammar, self.protect)

    @cached_property
    def frozen(self) -> set[str]:
        """The classes that cannot be merged or split without changing something that is protected."""
        rules = map(self.grammar.rule, self.protected_rules)
        named = {symbol for rule in rules for symbol in (rule.left, *rule.right) if isinstance(symbol, str)}
        return named | set(self.protect) | self.morphs

    def includes(self, name: str) -> set[str]:
        """The classes that a class consists of, in whole or in part, through unary rules."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            below = self._unary[waiting.pop()] - found
            found |= below
            waiting += below
        return found

    @cached_property
    def _unary(self) -> dict[str, set[str]]:
        return {
            name: {rule.right[0] for rule in rules if len(rule.right) == 1 and isinstance(rule.right[0], str)}
            for name, rules in self.grammar.rules_of.items()
        }

    def examples(self, symbols: Sequence[Symbol]) -> tuple[str, ...]:
        """Sentences in which the first two of these classes follow each other, or the only one occurs."""
        names = [symbol for symbol in symbols if isinstance(symbol, str)] or [""]
        statistics = self.classification.statistics
        relation = statistics.concatenation if len(names) > 1 else statistics.coincidence
        return self.classification.pair_examples(relation, names[0], names[:2][-1])

    def new_class(self, like: str, *holds: str) -> tuple[str, int]:
        """A free numeral, and a name: after the first free one of what it `holds`, or else `np_17`."""
        stem = re.sub(r"_\d+$", "", like) if like in self.learned else like
        stem = self.family.get(like, like) if holds else stem
        numeral = next(n for n in self._numerals if f"{stem}_{n}" not in self.grammar.class_index)
        names = (f"{stem}_{tag}" for text in holds if (tag := name_part(text)))
        name = next((name for name in names if name not in self._names), f"{stem}_{numeral}")
        self._names.add(name)
        return name, numeral

    def reserved(self, name: str) -> str:
        """That name for a new class, or one like it that is free."""
        return free_name(name, self._names)

    def new_numeral(self) -> int:
        """A free numeral."""
        return next(self._numerals)

    @cached_property
    def open_classes(self) -> list[str]:
        """The classes that take new words by fallback patterns."""
        rules_of = self.grammar.rules_of
        return [
            name for name in rules_of if name in self.word_classes and any(map(has_fallback, rules_of[name]))
        ]

    @cached_property
    def anatomy(self) -> Anatomy:
        """What the user's rules say of their classes."""
        return Anatomy(self.grammar, self.open_classes)

    @cached_property
    def _names(self) -> set[str]:
        return set(self.grammar.class_index)

    @cached_property
    def _numerals(self) -> Iterator[int]:
        return itertools.count(self.grammar.last_numeral + 1)


def morph_classes(grammar: Grammar) -> set[str]:
    """The classes beside a join, and all below them."""
    waiting = [symbol for rule in grammar.rules if JOIN in rule.right for symbol in rule.right]
    found: set[str] = set()
    while waiting:
        if isinstance(name := waiting.pop(), str) and name not in found:
            found.add(name)
            waiting += [symbol for rule in grammar.rules_of[name] for symbol in rule.right]
    return found


def protected_rules(grammar: Grammar, protect: Collection[str]) -> set[int]:
    """The numbers of the rules that are named, by themselves or by their class."""
    wanted = {squeezed(text) for text in protect}
    return {rule.number for rule in grammar.rules if wanted and wanted & _called(rule)}


def check_protection(grammar: Grammar, protect: Collection[str]) -> None:
    """A misspelled name would protect nothing, silently."""
    known = set(grammar.class_index).union(*map(_called, grammar.rules)) if protect else set()
    for text in protect:
        if squeezed(text) not in known:
            raise SlsError(f"cannot protect {text}: the grammar has no such class or rule")


def check_openness(grammar: Grammar, opened: Collection[str], closed: Collection[str]) -> None:
    """Only a class that makes words can take new ones."""
    for name in (*opened, *closed):
        if not any(map(is_lexical, grammar.rules_of.get(name, ()))):
            raise SlsError(f"{name} can be neither open nor closed: the grammar has no such word class")
        if name in opened and name in closed:
            raise SlsError(f"{name} cannot be both open and closed")


def _called(rule: Rule) -> set[str]:
    return {rule.left, str(rule.number), squeezed(spell_rule(rule.left, rule.right))}
