"""Grammars: the value, editing it, and checking it."""

from lrs.grammar.value import (
    JOIN,
    Class,
    Grammar,
    Join,
    Pattern,
    Place,
    Rule,
    Source,
    Symbol,
    Word,
    grammar_of,
    spell_rule,
    spell_symbol,
)

__all__ = [
    "JOIN",
    "Class",
    "Grammar",
    "Join",
    "Pattern",
    "Place",
    "Rule",
    "Source",
    "Symbol",
    "Word",
    "grammar_of",
    "spell_rule",
    "spell_symbol",
]
