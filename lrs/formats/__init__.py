"""Grammar files: Lark with weights, and NLTK's .pcfg, .cfg and .fcfg."""

from lrs.formats.files import format_of, grammar_from_text, grammar_to_text, read_grammar

__all__ = ["format_of", "grammar_from_text", "grammar_to_text", "read_grammar"]
