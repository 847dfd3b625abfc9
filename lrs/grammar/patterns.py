"""Matching the patterns of a grammar against whole tokens, within a time limit."""

from functools import lru_cache
from typing import Any

from lrs import limits
from lrs.errors import LrsError


def matches(pattern: str, text: str, partial: bool = False) -> bool:
    """Whether the pattern matches the whole text, or if `partial`, some text that begins so."""
    try:
        return bool(_compiled(pattern).fullmatch(text, partial=partial, timeout=limits.MAX_PATTERN_SECONDS))
    except TimeoutError:
        limit = limits.MAX_PATTERN_SECONDS
        raise LrsError(f"the pattern /{pattern}/ takes more than {limit:g} s on {text[:40]!r}") from None


@lru_cache(maxsize=1 << 18)
def matching(patterns: tuple[str, ...], text: str) -> tuple[str, ...]:
    """Those of the patterns that match the text. Grammars that share patterns share the answers."""
    return tuple([pattern for pattern in patterns if matches(pattern, text)])


@lru_cache(maxsize=1 << 14)
def _compiled(pattern: str) -> Any:
    import regex

    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise LrsError(f"the pattern /{pattern}/ is not a regular expression: {error}") from None
