"""Where `_JOIN` may stand. Checking, analysis and synthesis agree on it."""

from itertools import pairwise

from lrs.errors import LrsError
from lrs.grammar import JOIN, Rule, spell_rule


def join_fault(rule: Rule) -> str | None:
    """What is wrong with a rule that has `_JOIN` at an end, or twice in a row."""
    if JOIN in rule.right and (JOIN, JOIN) in pairwise((JOIN, *rule.right, JOIN)):
        return f"_JOIN needs a morph on each side: {spell_rule(rule.left, rule.right)}"
    return None


def check_join(rule: Rule) -> None:
    """Refuse such a rule."""
    if fault := join_fault(rule):
        raise LrsError(f"line {rule.line}: {fault}" if rule.line else fault)
