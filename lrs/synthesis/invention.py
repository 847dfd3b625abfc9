"""Inventing a token that a pattern matches."""

from __future__ import annotations

import string
from functools import lru_cache
from typing import TYPE_CHECKING

import regex

from lrs import limits
from lrs.errors import LrsError

if TYPE_CHECKING:
    from random import Random

_ATTEMPTS = 50
_STOP = 0.35
_PLAIN = string.ascii_letters + string.digits


def invented(pattern: str, random: Random) -> str:
    """A token that matches, grown piece by piece for as long as it could still become a match."""
    for _ in range(_ATTEMPTS):
        token = ""
        while len(token) < limits.MAX_INVENTED_CHARACTERS and (piece := _next_piece(pattern, token, random)):
            token += piece
            if matches(pattern, token) and random.random() < _STOP:
                break
        if token and matches(pattern, token):
            return token
    raise LrsError(f"could not invent a word that matches /{pattern}/")


def _next_piece(pattern: str, token: str, random: Random) -> str | None:
    """Pieces of the pattern's own text, such as "ing", grow likelier with the length, and so end the word."""
    own = list(_own_pieces(pattern))
    tiers = [list(_PLAIN), own, list(string.punctuation)]
    if random.random() < len(token) / 8:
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


def matches(pattern: str, text: str, partial: bool = False) -> bool:
    """Whether the pattern matches the whole text or, if `partial`, some text that begins with it."""
    try:
        return bool(_compiled(pattern).fullmatch(text, partial=partial, timeout=limits.MAX_PATTERN_SECONDS))
    except TimeoutError:
        raise LrsError(f"the pattern /{pattern}/ takes too long on {text[:40]!r}") from None


_compiled = lru_cache(maxsize=1 << 10)(regex.compile)
