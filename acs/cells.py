"""Frequencies as spreadsheets spell them."""

import re
import unicodedata

from acs.arrays import MAX_VALUE

MARKS = dict.fromkeys(["true", "yes", "y", "x", "+", "✓", "✔"], 1.0) | dict.fromkeys(
    ["", "false", "no", "n", "-", "–", "—", "−"], 0.0
)
_NUMBER = (
    r"\+?(?P<whole>[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d*)(?:[{mark}](?P<part>\d*))?"
    r"(?P<power>e[-+]?\d+)? ?(?P<cent>%)?"
)
_SPELLINGS = {mark: re.compile(_NUMBER.format(mark=mark, group=group)) for mark, group in (".,", ",.")}


def frequency_in(cell: str, decimal: str) -> float | None:
    """The cell's value, given the decimal mark. None if it is no number, or is negative or out of range."""
    text = unicodedata.normalize("NFKC", cell).strip().lower()
    if text in MARKS:
        return MARKS[text]
    found = _SPELLINGS[decimal].fullmatch(text)
    if not found or not (found["whole"] or found["part"]):
        return None
    digits = re.sub(r"\D", "", found["whole"])
    value = float(f"{digits}.{found['part'] or ''}{found['power'] or ''}") / (100 if found["cent"] else 1)
    return value if value <= MAX_VALUE else None


def is_frequency(cell: str) -> bool:
    """Whether the cell has a value with either decimal mark."""
    return any(frequency_in(cell, decimal) is not None for decimal in _SPELLINGS)
