"""Which classes take a guess in a suite, where there is no text to tell open classes from closed ones."""

import re
from collections import Counter

from lrs.grammar import Grammar, Word
from lrs.grammar.fallbacks import has_fallback

_OPEN_NAME = re.compile(
    r"(?i)(?:^|_)(?:n|v|nn\w*|vb\w*|jj\w*|nouns?|verbs?|adj\w*|adv\w*|names?|propn)(?:$|_|\d)"
)
FEWEST_WORDS = 8
NEARLY_LARGEST = 0.8


def open_classes(grammar: Grammar) -> set[str]:
    """Those with a fallback pattern; or else those named as nouns and the like; or else the largest."""
    sizes = Counter(rule.left for rule in grammar.rules if any(isinstance(s, Word) for s in rule.right))
    least = max(FEWEST_WORDS, NEARLY_LARGEST * max(sizes.values(), default=0))
    return (
        {rule.left for rule in grammar.rules if has_fallback(rule)}
        or set(filter(_OPEN_NAME.search, sizes))
        or {name for name, size in sizes.items() if size >= least}
    )
