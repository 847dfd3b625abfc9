"""Fallback patterns, by which a grammar makes its own guesses at words that it does not list."""

from dataclasses import replace

from lrs.grammar import Grammar, Pattern, Rule


def has_fallback(rule: Rule) -> bool:
    """Whether the rule has a pattern of negative priority."""
    return any(isinstance(symbol, Pattern) and symbol.priority < 0 for symbol in rule.right)


def without_fallbacks(grammar: Grammar) -> Grammar:
    """The other rules keep their probabilities, so a class that loses one sums to less than 1."""
    rules = tuple(rule for rule in grammar.rules if not has_fallback(rule))
    return replace(grammar, rules=rules, source=None)
