"""Inventing a token that a pattern matches."""

import string
from functools import lru_cache
from random import Random

import regex

from lrs import limits
from lrs.errors import LrsError
from lrs.grammar.patterns import matches

_ATTEMPTS = 50
_LONG = 8
"""From this length on, a word ends as soon as it can."""


def invented(pattern: str, random: Random) -> str:
    """A token that matches, grown piece by piece for as long as it could still become a match."""
    for _ in range(_ATTEMPTS):
        token = ""
        while len(token) < limits.MAX_INVENTED_CHARACTERS and (piece := _next_piece(pattern, token, random)):
            token += piece
            if matches(pattern, token) and (len(piece) > 1 or random.random() < len(token) / _LONG):
                break
        if token and matches(pattern, token):
            return token
    raise LrsError(f"could not invent a word that matches /{pattern}/")


def _next_piece(pattern: str, token: str, random: Random) -> str | None:
    """Pieces of the pattern's own text, such as "ing", grow likelier with the length, and so end the word."""
    own = list(_own_pieces(pattern))
    if len(token) >= _LONG and (last := [piece for piece in own if matches(pattern, token + piece)]):
        return last[0]
    tiers = [
        [*string.ascii_lowercase],
        [*string.digits],
        [*string.ascii_uppercase],
        own,
        [*string.punctuation],
        [" "],
    ]
    if token[-1:].isalnum() and random.random() < len(token) / _LONG:
        tiers.insert(0, [piece for piece in own if len(piece) > 1 or not piece.isalnum()])
    for pieces in tiers:
        while pieces:
            piece = pieces.pop(int(random.random() * len(pieces)))
            if matches(pattern, token + piece, partial=True):
                return piece
    if token and matches(pattern, token):
        return None
    return _other_script(pattern, token)


@lru_cache(maxsize=1 << 10)
def _own_pieces(pattern: str) -> tuple[str, ...]:
    words = regex.findall(r"\p{L}{2,}", regex.sub(r"\\[pP]\{.*?\}|\\.|\[.*?\]", " ", pattern))
    return tuple(dict.fromkeys([*words, *"".join(pattern.split())]))


@lru_cache(maxsize=1 << 10)
def _other_script(pattern: str, token: str) -> str | None:
    letters = filter(str.isprintable, map(chr, range(0xA1, 0x20000)))
    return next((letter for letter in letters if matches(pattern, token + letter, partial=True)), None)
