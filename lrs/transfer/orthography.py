"""Between the tokens of a grammar and the written sentence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

Tokens = tuple[str, ...]

_IDLE_COMMA = re.compile(r" ,(?= [.,;:?!])| ,$")
_IDLE_SPACE = re.compile(r"(?<=[¿¡({]) | (?=[.,;:?!)}]+(?: |$))")


class Orthography(NamedTuple):
    """Runs of tokens that are written otherwise than the grammar has them, such as "del" for "de el"."""

    reading: tuple[tuple[Tokens, Tokens], ...] = ()
    """(as written, as the grammar has it)"""
    writing: tuple[tuple[Tokens, Tokens], ...] = ()
    """(as the grammar has it, as written)"""

    def read(self, tokens: Sequence[str]) -> Tokens:
        """The tokens that the grammar expects."""
        return _replaced(tokens, self.reading)

    def write(self, tokens: Sequence[str]) -> str:
        """The sentence as prose. A comma before another stop is left out."""
        return _IDLE_SPACE.sub("", _IDLE_COMMA.sub("", " ".join(_replaced(tokens, self.writing))))


def capitalized(text: str) -> str:
    """The text with its first letter in upper case."""
    return re.sub(r"\w", lambda letter: letter[0].title(), text, count=1)


def is_capitalized(tokens: Sequence[str]) -> bool:
    """Whether the first letter or digit is anything but a lower-case letter."""
    letter = re.search(r"\w", "".join(tokens))
    return letter is not None and not letter[0].islower()


def _replaced(tokens: Sequence[str], pairs: Sequence[tuple[Tokens, Tokens]]) -> Tokens:
    """Left to right; where several pairs fit, the first wins."""
    lowered = tuple(token.lower() for token in tokens)
    result: list[str] = []
    at = 0
    while at < len(tokens):
        fitting = (pair for pair in pairs if lowered[at : at + len(pair[0])] == pair[0])
        old, new = next(fitting, ((tokens[at],), (tokens[at],)))
        result += [capitalized(new[0]) if tokens[at][:1].isupper() else new[0], *new[1:]]
        at += len(old)
    return tuple(result)
