"""Fallback patterns, by which a grammar makes its own guesses at words that it does not list."""

from dataclasses import replace

from lrs.grammar import Grammar, Pattern


def without_fallbacks(grammar: Grammar) -> Grammar:
    """The other rules keep their probabilities, so a class that loses one sums to less than 1."""
    rules = (
        rule
        for rule in grammar.rules
        if not any(isinstance(symbol, Pattern) and symbol.priority < 0 for symbol in rule.right)
    )
    return replace(grammar, rules=tuple(rules), source=None)
