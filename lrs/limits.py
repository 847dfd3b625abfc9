"""The sizes past which LRS refuses its input, each well above real use."""

MAX_GRAMMAR_CHARACTERS = 200_000_000
MAX_LINE_CHARACTERS = 20_000_000
"""For one line of text, and for one tree."""
MAX_PASSAGE_CHARACTERS = 20_000
"""Prose that runs on for longer with no end of sentence is ended with its line."""
MAX_TREE_DEPTH = 300
MAX_GRAMMAR_NESTING = 50
"""For groups, templates, imports and terminals spelled from other terminals."""
MAX_IMPORTS = 500
MAX_EXPANSIONS = 10_000
"""The flat rules that one alternative may expand to."""
MAX_EXPANDED_SYMBOLS = 2_000_000
"""The symbols that EBNF and templates may produce in one grammar."""
MAX_FEATURE_DEPTH = 20
MAX_FEATURE_STEPS = 2_000_000
"""The nodes that may be visited in expanding a feature grammar, besides ten for each of its characters."""
MAX_PATTERN_CHARACTERS = 100_000
"""For one regular expression, with its counted repeats written out."""
MAX_SENTENCE_TOKENS = 250
"""A longer sentence is recorded as skipped. `Parser` takes another length as an argument."""
MAX_RECUT_CHARACTERS = 2_000
"""A longer sentence is parsed only in the tokens that it came with."""
MAX_CHART_ITEMS = 50_000_000
"""A sentence that needs a larger chart, which is 1 GB, is recorded as skipped."""
MAX_FOREST_EDGES = 2_000_000
"""The packed parses of a sentence that has more are pruned, the least likely first."""
MAX_DERIVATION_NODES = 20_000_000
MAX_UNARY_CLOSURE = 50_000_000
"""The classes that have unary rules, times the classes that such rules lead to."""
MAX_JOINED_CHARACTERS = 64
"""A longer token is not cut into morphs."""
MAX_PATTERN_SECONDS = 2.0
"""For matching one regular expression against one token."""
MAX_WORKERLESS_SECONDS = 15.0
"""How long a Dask scheduler may be without a worker."""
MAX_SEARCH_STEPS = 1_000_000
"""For finding the next most probable sentence or translation."""
MAX_SAMPLING_STEPS = 2_000_000
"""The rules that may be applied in vain while sampling one sentence of the length asked for."""
MAX_INVENTED_CHARACTERS = 200
"""For a word that is made up to match a pattern."""
MAX_PRUNED_TREES = 1000
"""The trees that coarse-to-fine parsing gives for one sentence."""
MAX_TALLIED_CLASSES = 8_000
"""For the class × class tables of statistics. Parsing and scoring have no such limit."""
MAX_WORD_CUTS = 500_000
"""The cuts that are tried in one token, under rules that join many open parts."""
