"""The fixed spelling model: a proper distribution over all non-empty strings.

A word ends after each character with probability 1/5. Characters come in kinds (lower case, upper case,
digits, other ASCII, and each further block of 128 code points), and are uniform within a kind. A character
keeps the kind of the one before with probability 0.7, and otherwise draws a kind afresh.
"""

from functools import lru_cache
from math import fsum, log2
from typing import NamedTuple

_END = 0.2
_SAME_KIND = 0.7


class _Kind(NamedTuple):
    first: int
    size: int
    share: float


def _kind(character: str) -> _Kind:
    code = ord(character)
    if "a" <= character <= "z":
        return _Kind(ord("a"), 26, 0.6)
    if "A" <= character <= "Z":
        return _Kind(ord("A"), 26, 0.1)
    if "0" <= character <= "9":
        return _Kind(ord("0"), 10, 0.05)
    if code < 0x80:
        return _Kind(0, 66, 0.1)
    share = 0.09 / 15 if code < 0x800 else 0.05 / 496 if code < 0x10000 else 0.01 / 8192
    return _Kind(code & ~0x7F, 128, share)


_SHAPES = [chr(_kind(chr(code)).first) for code in range(0x80)]
"""Words whose characters are of the same kinds cost the same."""


@lru_cache(maxsize=1 << 16)
def _letter_bits(previous: str, character: str) -> float:
    kind = _kind(character)
    if not previous:
        return -log2(kind.share / kind.size)
    chance = (1 - _SAME_KIND) * kind.share + _SAME_KIND * (kind == _kind(previous))
    return -log2((1 - _END) * chance / kind.size)


def spelling_bits(word: str) -> float:
    """The cost of spelling a word out: about 5.2 bits for each lower-case letter, and 2 to end."""
    return _shape_bits(word.translate(_SHAPES))


@lru_cache(maxsize=1 << 17)
def _shape_bits(shape: str) -> float:
    return fsum(map(_letter_bits, ["", *shape], shape)) - log2(_END)


def case_share(variant: str, listed: str) -> float:
    """The probability of one way to write a listed word in another case. The ways sum to at most 1."""
    if "İ" in variant:  # In the alphabets that have it, it is the only capital of i.
        variant = variant.replace("İ", "I")
    if variant == listed[:1].upper() + listed[1:]:
        return 0.5
    if variant == listed.upper():
        return 0.25
    if variant == listed.lower():
        return 0.125
    return 0.125 * 0.25 ** len(listed)  # No letter has more than four cases.
