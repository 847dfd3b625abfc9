"""Word shapes, by which a treebank's grammar takes words that it has seldom or never seen.

A shape is a kind of spelling and an ending. The endings come from the treebank, so no language is assumed.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lrs.grammar import Pattern

LONGEST_ENDING = 4


class Shape(NamedTuple):
    """A fallback pattern, and a name for the class of the words that it matches."""

    name: str
    pattern: Pattern


class Shapes:
    """Gives each word the shape of highest priority that matches it."""

    def __init__(self, rare_words: Iterable[str], fewest: int) -> None:
        """An ending makes a shape if it ends `fewest` rare words of a kind that have no longer one."""
        words = sorted(rare_words)
        capitals = "A-Z" + "".join(
            sorted({c for word in words for c in word if c.isupper() and not c.isascii()})
        )
        kinds = {
            "symbol": r"(?![\w\W]*[^\W_])",
            "number": r"(?![\w\W]*[^\W\d])",
            "capital_digit": rf"(?=[{capitals}].*\d)",
            "digit": r"(?=.*\d)",
            "capitals": rf"(?=[{capitals}].*[{capitals}])",
            "capital": rf"(?=[{capitals}])",
            "mixed": rf"(?=.*[{capitals}])",
            "hyphen": r"(?=.*-)",
            "word": "",
        }
        self._kinds = {kind: re.compile(test) for kind, test in kinds.items()}
        self._shapes: dict[tuple[str, str], Shape] = {}
        left = [(self._kind(word), word) for word in words]
        for length in range(LONGEST_ENDING, -1, -1):
            endings = Counter((kind, _ending(word, length)) for kind, word in left)
            for kind, ending in sorted(endings) if length else [(kind, "") for kind in kinds]:
                if not length or (ending.isalpha() and endings[kind, ending] >= fewest):
                    rank = list(kinds).index(kind) * (LONGEST_ENDING + 1) + LONGEST_ENDING - length
                    pattern = Pattern(f"{kinds[kind]}.+{ending}", -1 - rank)
                    self._shapes[kind, ending] = Shape(f"{kind}_{ending}" if ending else kind, pattern)
            left = [
                (kind, word)
                for kind, word in left
                if (kind, _ending(word, length) or None) not in self._shapes
            ]

    @property
    def all(self) -> list[Shape]:
        """Highest priority first."""
        return sorted(self._shapes.values(), key=lambda shape: -shape.pattern.priority)

    def of(self, word: str) -> Shape:
        """The shape of any word."""
        kind = self._kind(word)
        keys = ((kind, _ending(word, length)) for length in range(min(LONGEST_ENDING, len(word) - 1), -1, -1))
        return next(self._shapes[key] for key in keys if key in self._shapes)

    def _kind(self, word: str) -> str:
        return next(kind for kind, test in self._kinds.items() if test.match(word))


def _ending(word: str, length: int) -> str:
    """Empty unless a stem is left."""
    return word[len(word) - length :] if len(word) > length else ""
