"""Fallback patterns, by which a grammar makes its own guesses at words that it does not list."""

from lrs.grammar import Pattern, Rule


def has_fallback(rule: Rule) -> bool:
    """Whether the rule has a pattern of negative priority."""
    return any(isinstance(symbol, Pattern) and symbol.priority < 0 for symbol in rule.right)
