"""Matching the patterns of a grammar against whole tokens, within a time limit."""

from functools import lru_cache
from typing import Any

from lrs import limits
from lrs.errors import LrsError


def matches(pattern: str, text: str, partial: bool = False) -> bool:
    """Whether the pattern matches the whole text, or if `partial`, some text that begins so."""
    return bool(matching((pattern,), text, partial))


def match_end(pattern: str, text: str, start: int) -> int | None:
    """Where the match that begins there ends, as Lark finds it. None if there is none, or it is empty."""
    try:
        found = _compiled(pattern).match(text, start, timeout=limits.MAX_PATTERN_SECONDS)
    except TimeoutError:
        raise _too_slow(pattern, text[start:]) from None
    return found.end() if found and found.end() > start else None


def _too_slow(pattern: str, text: str) -> LrsError:
    return LrsError(
        f"the pattern /{pattern}/ takes more than {limits.MAX_PATTERN_SECONDS:g} s on {text[:40]!r}"
    )


@lru_cache(maxsize=1 << 18)
def matching(patterns: tuple[str, ...], text: str, partial: bool = False) -> tuple[str, ...]:
    """Those of the patterns that match the text. Grammars that share patterns share the answers."""
    found, seconds = [], limits.MAX_PATTERN_SECONDS
    for compiled in map(_compiled, patterns):
        try:  # Not `concurrent`: each match would give up the interpreter's lock, and have to wait for it.
            if compiled.fullmatch(text, None, None, False, partial, seconds):
                found.append(compiled.pattern)
        except TimeoutError:
            raise _too_slow(compiled.pattern, text) from None
    return tuple(found)


@lru_cache(maxsize=1 << 14)
def _compiled(pattern: str) -> Any:
    import regex

    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise LrsError(f"the pattern /{pattern}/ is not a regular expression: {error}") from None
