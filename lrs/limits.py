"""The sizes past which LRS refuses its input, each well above real use."""

MAX_GRAMMAR_CHARACTERS = 200_000_000
MAX_LINE_CHARACTERS = 20_000_000
"""For one line of text, and for one tree or CoNLL-U sentence."""
MAX_TREE_DEPTH = 300
MAX_GRAMMAR_NESTING = 50
"""For groups, templates, imports and terminals spelled from other terminals."""
MAX_EXPANSIONS = 10_000
"""The flat rules that one alternative may expand to."""
MAX_EXPANDED_SYMBOLS = 2_000_000
"""The symbols that EBNF and templates may produce in one grammar."""
MAX_PATTERN_CHARACTERS = 100_000
"""For one regular expression, with its counted repeats written out."""
