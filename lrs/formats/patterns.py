"""Checking a pattern terminal as it is read, while its line is known."""

import re
import string
from functools import lru_cache

from lrs.errors import LrsError
from lrs.limits import MAX_PATTERN_CHARACTERS

_SAMPLE_SECONDS = 0.5
_SPACES = *" \t\n\f\r", "\r\n", "\n\n", "  ", "    "
_PIECE = re.compile(r"\{(\d{1,20})(?:,\d*)?\}|\\[pPN]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.", re.DOTALL)
_RECURSION = re.compile(r"(?<!\\)\(\?(?:R|[-+]?[0-9]|&|P[>&])")


def check_pattern(expression: str, where: str) -> None:
    """Refuse a regular expression that is malformed, or too large to compile."""
    import regex

    if len(expression) > MAX_PATTERN_CHARACTERS or _written_out(expression) > MAX_PATTERN_CHARACTERS:
        raise LrsError(f"{where}: a pattern comes to at most {MAX_PATTERN_CHARACTERS:,} characters")
    if _RECURSION.search(expression):
        raise LrsError(f"{where}: a pattern cannot call itself or its groups; use a rule")
    try:
        regex.compile(expression)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise LrsError(f"{where}: bad pattern /{expression[:60]}/: {error}") from None


def _written_out(expression: str) -> int:
    """Its size once each counted repeat is unrolled, as the compiler will unroll it."""
    sizes, last = [0], 0
    for piece in _PIECE.finditer(expression):
        if piece[0] == "(":
            sizes.append(0)
            continue
        if piece[1]:
            last = min(last * max(int(piece[1]) - 1, 0), MAX_PATTERN_CHARACTERS + 1)
        else:
            last = sizes.pop() if piece[0] == ")" and len(sizes) > 1 else 1
        sizes[-1] += last
    return sum(sizes)


@lru_cache(maxsize=1 << 12)
def matches_only_space(expression: str) -> bool:
    """Whether it matches some white space, and nothing that has another character in it."""
    import regex

    pattern = regex.compile(expression)
    starts = "", *_SPACES
    try:
        return any(pattern.fullmatch(space, timeout=_SAMPLE_SECONDS) for space in _SPACES) and not any(
            pattern.fullmatch(start + letter, partial=True, timeout=_SAMPLE_SECONDS)
            for start in starts
            for letter in {*string.printable[:94], "é", *"".join(expression.split())}
        )
    except TimeoutError:
        return False
