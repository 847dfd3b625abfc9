"""What depends on the language of a text, besides its sentence ends: letter case and spaces."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from lrs.errors import LrsError

_DOTLESS_I = frozenset({"tr", "az", "crh", "gag", "kaa", "tt"})
"""Turkic alphabets, in which I is the capital of ı, and İ of i."""
UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
"""Scripts in which words are not set apart, by the first word of their letters' names."""


def is_unspaced(tokens: Iterable[str]) -> bool:
    """Whether most of those that begin with a letter are in such a script."""
    found = [unicodedata.name(token[0], "").startswith(UNSPACED) for token in tokens if token[:1].isalpha()]
    return 2 * sum(found) > len(found)


@cache
def language_code(tag: str) -> str:
    """The shortest ISO 639 code of a BCP 47 tag: `de` for `de-AT`, `DE` and `deu`."""
    from langcodes import Language, tag_is_valid

    if not tag_is_valid(tag):
        raise LrsError(f"{tag[:40]!r} is no language code; give one of ISO 639, such as en, de or tur")
    return Language.get(tag).prefer_macrolanguage().language or "und"


def lower_case(language: str | None = None) -> Callable[[str], str]:
    """What puts a word of that language in lower case. No word grows longer by it."""
    return _turkic_lower if language in _DOTLESS_I else _lower


def caseless(text: str) -> str:
    """The same for all spellings that a literal of any case matches. As in Lark, i, ı, I and İ are alike."""
    return text.lower() if text.isascii() else _lower(text).replace("ı", "i")


def _lower(text: str) -> str:
    return text.replace("İ", "i").lower()  # Python would leave the dot behind, as a mark of its own.


def _turkic_lower(text: str) -> str:
    return _lower(text.replace("I", "ı"))
