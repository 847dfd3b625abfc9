"""The units that no cut divides."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

# A user-perceived character, with what phonetic script ties to it: a second letter under a tie bar, and the
# modifier letters of aspiration, secondary articulation and length.
_GRAPHEME = r"\X(?:(?<=[\u035c\u0361])\X|[\u02b0-\u02b8\u02d0\u02d1\u02e0-\u02e4]\p{M}*)*"
_FIRST_MARK = "\u02b0"


def graphemes(word: str, digraphs: tuple[str, ...] = ()) -> Sequence[str]:
    """The letters of a word, each with its marks. A listed digraph, such as `ch`, is one letter."""
    return word if max(word, default="") < _FIRST_MARK and not digraphs else _pattern(digraphs).findall(word)


@lru_cache(maxsize=8)
def _pattern(digraphs: tuple[str, ...]) -> Any:
    import regex

    listed = (rf"(?i:{regex.escape(digraph)})\p{{M}}*" for digraph in sorted(digraphs, key=len, reverse=True))
    return regex.compile("|".join([*listed, _GRAPHEME]))
