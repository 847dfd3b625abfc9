"""Whether a semantic grammar is about the trees of a given syntactic one."""

from collections import defaultdict

from lrs.errors import LrsError
from lrs.formats.nodes import Nodes
from lrs.grammar import Grammar
from lrs.grammar.expectation import expected_uses
from lrs.semantic.classes import Classes

MOST_FOREIGN = 0.25
"""The share of its phrases that the syntax may have no way to make, as after an edit."""


def check_fit(semantics: Grammar, syntax: Grammar) -> None:
    """Refuse a semantic grammar that was learned from other trees."""
    children, uses = _children(syntax), expected_uses(semantics)
    total, foreign = 0.0, defaultdict[str, float](float)
    for rule, member, tagmeme in Classes(semantics).uses:
        if tagmeme.degree:
            total += (count := uses[rule.left] * rule.probability * (member.probability if member else 1))
            if not children[tagmeme.left].issuperset(tagmeme.places):
                foreign[tagmeme.name] += count
    if sum(foreign.values()) > MOST_FOREIGN * total:
        one, other = (each.source.name if each.source else "the grammar" for each in (semantics, syntax))
        example = max(foreign, key=foreign.__getitem__)
        raise LrsError(
            f"{one} was learned for another syntax: {other} has no rule such as {example[:60]}; "
            "learn one for it with `cycle --level semantic`"
        )


def _children(grammar: Grammar) -> dict[str, set[str]]:
    """For each label, those that trees may show straight below it."""
    nodes, shown = Nodes(grammar), defaultdict[str, set[str]](set)
    below, through = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for index, rule in enumerate(grammar.rules):
        if classes := [symbol for symbol in rule.right if isinstance(symbol, str)]:
            node = nodes[index]
            below[node.label].update(classes)
            through[rule.left].update(classes * (node.inline or node.collapses))
        shown[rule.left].add(nodes[index].label)
    children = defaultdict[str, set[str]](set)
    for label, reached in below.items():
        pending = list(reached)
        for name in pending:
            pending += through[name] - reached
            reached |= through[name]
            children[label] |= shown[name]
    return children
