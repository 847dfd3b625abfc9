"""Whether a table is wide or long, and whether it has a header. A doubt is left to the user."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from acs.cells import is_frequency
from acs.delimited import Row

Layout = Literal["wide", "long"]

_COUNT = re.compile(r"count|freq|frequency|value|weight|score|rating|tf")
_NAME = re.compile(
    r"(?:(?:\w+[ _])?id|object|property|properties|feature|attribute|word|token|lemma|form|term|tag|u?pos"
    r"|class|category|label|context|name|item|user|doc|document|source|target|row|column|key|type|language)s?"
)


def layout_of(first: Row, rows: Sequence[Row]) -> Layout | None:
    """Of a table with two or three columns. In a long one the second holds names, which may be numbers."""
    seconds = {row.cells[1] for row in rows}
    values = {cell for cell in seconds if is_frequency(cell)}
    is_repeated = len({row.cells[0] for row in rows}) < len(rows)
    is_headed = _is(_NAME, first.cells[1]) or (len(first.cells) == 3 and _is(_COUNT, first.cells[2]))
    if values == seconds and rows:
        if is_repeated and is_headed:
            return "long"
        is_numbered = all(row.cells[0].strip().isdigit() for row in rows)
        is_plain = len(first.cells) == 3 or _is(_COUNT, first.cells[1])
        return "wide" if is_plain and not (is_headed and len(first.cells) == 3) and not is_numbered else None
    numbers = sum(map(_has_digit, values))
    has_counts = len(first.cells) == 2 or any(_has_digit(row.cells[2]) for row in rows)
    return "long" if is_repeated or not values or (has_counts and 2 * numbers < len(seconds)) else "wide"


def has_header(first: Row, rows: Sequence[Row], layout: Layout) -> bool | None:
    """None if nothing tells."""
    cells = [cell.strip() for cell in first.cells]
    if layout == "wide":
        if not cells[0] or _is(_NAME, cells[0]) or not all(map(is_frequency, cells[1:])):
            return True
        if not any(map(_has_digit, cells[1:])):  # Marks, or headings such as x and y.
            return len(set(cells[1:])) == len(cells[1:]) or None
        is_whole = all(cell.isdecimal() and len(cell) < 10 for cell in cells[1:])
        steps = {int(after) - int(before) for before, after in pairwise(cells[1:])} if is_whole else {0}
        return (len(cells) > 3 and len(steps) == 1 and 0 not in steps) or None  # Such as years.
    if len(cells) == 3:
        return not (cells[2][:1] in "-.,0123456789" or any(row.cells[2].strip() == cells[2] for row in rows))
    recur = [any(row.cells[at].strip() == cell for row in rows) for at, cell in enumerate(cells)]
    known = [_is(_NAME, cell) for cell in cells]
    if recur[1] or (recur[0] and not all(known)):
        return False
    stands_out = all(cell[:1].isupper() for cell in cells) and not any(
        row.cells[1][:1].isupper() for row in rows
    )
    over_numbers = not _has_digit(cells[1]) and all(_has_digit(row.cells[1]) for row in rows)
    return any(known) or stands_out or over_numbers or None


def _is(kind: re.Pattern[str], heading: str) -> bool:
    return bool(kind.fullmatch(heading.strip().casefold()))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
