"""Several refinements of one treebank's grammar, kept as one ordinary grammar (after Petrov 2010).

The start class has the rules of the first *member*, and one more for each other member. That rule leads to
an inline class with the start's own label, which is where the member starts. So the whole is their mixture.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from lrs.grammar import Grammar, Rule
from lrs.refined.folding import label_name


class Member(NamedTuple):
    """One grammar of an ensemble, with its share of the start class's probability."""

    grammar: Grammar
    share: float


def entrances(grammar: Grammar) -> list[Rule]:
    """The start class's rules that lead to the other members."""
    label = label_name(grammar.classes[grammar.class_index[grammar.start]])
    starts = {(entry.name,) for entry in grammar.classes if entry.inline and entry.label == label}
    return [rule for rule in grammar.rules_of[grammar.start] if rule.right in starts] if starts else []


def members(grammar: Grammar) -> list[Member]:
    """Any grammar but an ensemble is its own only member. The first has the user's unused classes too."""
    ways = entrances(grammar)
    own = [rule for rule in grammar.rules_of[grammar.start] if rule not in ways] if ways else []
    share = math.fsum(rule.probability for rule in own)
    if not share:
        return [Member(grammar, 1.0)]
    rules = grammar.rules_of | {grammar.start: [r._replace(probability=r.probability / share) for r in own]}
    below = {name: rules.keys() & {s for rule in some for s in rule.right} for name, some in rules.items()}

    def reached(*names: str) -> set[str]:
        found, new = set[str](), set(names)
        while new:
            found |= new
            new = set[str]().union(*(below[name] for name in new)) - found
        return found

    def part(start: str, names: set[str]) -> Grammar:
        classes = [
            e._replace(inline=False) if e.name == start else e for e in grammar.classes if e.name in names
        ]
        kept = tuple([rule for entry in classes for rule in rules[entry.name]])
        return replace(grammar, start=start, classes=tuple(classes), rules=kept, source=None)

    first = part(grammar.start, reached(grammar.start, *(e.name for e in grammar.classes if not e.learned)))
    starts = [(str(way.right[0]), way.probability) for way in ways]
    return [Member(first, share), *(Member(part(name, reached(name)), chance) for name, chance in starts)]
