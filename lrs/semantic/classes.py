"""What the classes of a semantic grammar are. Its rules have three forms, for a name r of degree n:

e -> "r" c1 … cn     the syntactic rule, with a class at each of its places
e -> a c1 … cn       the same for each member of a, which lists names of one degree: a -> "r"
e -> c               one class comprehends another
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lrs.errors import LrsError
from lrs.grammar import Grammar, Rule, Word, spell_rule
from lrs.semantic.tagmemes import Tagmeme, named


class Use(NamedTuple):
    """One way for a class to take a syntactic rule."""

    rule: Rule
    member: Rule | None
    """Where `rule` begins with a class of names, the rule that lists this name."""
    tagmeme: Tagmeme


@dataclass(frozen=True, eq=False)
class Classes:
    """A grammar, read as a semantic one."""

    grammar: Grammar

    @cached_property
    def listing(self) -> dict[str, list[Rule]]:
        """The classes that list syntactic rules which have places."""
        return {
            name: rules
            for name, rules in self.grammar.rules_of.items()
            if rules and all(len(rule.right) == 1 and (own := _head(rule)) and own.degree for rule in rules)
        }

    @cached_property
    def inclusions(self) -> list[Rule]:
        """The rules by which one class comprehends another, the lower ones first."""
        below = defaultdict(list)
        for rule in self.grammar.rules:
            if len(rule.right) == 1 and isinstance(rule.right[0], str):
                below[rule.left].append(rule)
        ordered, seen = [], set()
        waiting: list[str | list[Rule]] = list(below)
        while waiting:
            if isinstance(item := waiting.pop(), list):
                ordered += item
            elif item in below and item not in seen:
                seen.add(item)
                waiting += [below[item], *(str(rule.right[0]) for rule in below[item])]
        return ordered

    @cached_property
    def uses(self) -> list[Use]:
        """Every way to take every syntactic rule."""
        found = []
        for rule in self.grammar.rules:
            if rule.left in self.listing or (len(rule.right) == 1 and isinstance(rule.right[0], str)):
                continue
            if own := _head(rule):
                found.append(Use(rule, None, own))
            elif rule.right and rule.right[0] in self.listing:
                members = self.listing[str(rule.right[0])]
                found += [Use(rule, member, own) for member in members if (own := _head(member))]
            else:
                raise _malformed(rule, "begins with no syntactic rule, nor with a class of them")
        return found

    @cached_property
    def label(self) -> dict[str, str]:
        """The syntactic class that each class refines. One that takes no rule, or is a list, is absent."""
        found = {use.rule.left: use.tagmeme.left for use in self.uses}
        for rule in self.inclusions:
            if rule.right[0] in found:
                found.setdefault(rule.left, found[str(rule.right[0])])
        if self.grammar.start not in found:
            raise LrsError(f"this is not a semantic grammar: {self.grammar.start} takes no syntactic rule")
        return found

    def check(self) -> None:
        """Refuse a grammar in which a rule is applied where the syntax does not allow it."""
        label = self.label
        for rule, _, tagmeme in self.uses:
            places = tuple(label.get(str(name), place) for name, place in zip(rule.right[1:], tagmeme.places))  # noqa: B905
            fits = len(rule.right) == tagmeme.degree + 1 and all(isinstance(s, str) for s in rule.right[1:])
            if not fits or places != tagmeme.places or label[rule.left] != tagmeme.left:
                raise _malformed(rule, f"does not fit the syntactic rule {tagmeme.name}")
        for rule in self.inclusions:
            if rule.right[0] in label and label[rule.left] != label[str(rule.right[0])]:
                raise _malformed(rule, "joins classes of different syntactic classes")

    def kind(self, name: str) -> tuple[str | None, ...]:
        """Only classes of one kind can stand for each other."""
        member = _head(self.listing[name][0]) if name in self.listing else None
        return (member.left, *member.places) if member else (self.label.get(name),)


def _head(rule: Rule) -> Tagmeme | None:
    return named(rule.right[0].text) if rule.right and isinstance(rule.right[0], Word) else None


def _malformed(rule: Rule, fault: str) -> LrsError:
    return LrsError(f"the semantic rule {spell_rule(rule.left, rule.right)[:80]} {fault}")
