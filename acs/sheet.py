"""Finding the table in a CSV or TSV file: its separator, its first row and its columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from acs.delimited import SAMPLE, Row, delimited_rows
from acs.errors import AcsError

SEPARATORS = "\t;,|"
"""In order of preference: a file with semicolons may well have a decimal comma in every row."""


class Sheet(NamedTuple):
    """The rows of a table, all of one width, with no title, blank row or blank margin."""

    first: Row
    rest: Iterator[Row]
    separator: str
    columns: Sequence[int]
    """Where its columns are in the file."""
    titled: bool

    def only(self, headings: Sequence[str], name: str) -> "Sheet":
        """The two or three columns with those headings, in that order."""
        if not 2 <= len(set(headings)) == len(headings) <= 3:
            raise AcsError("name two or three different columns: object, property and perhaps count")
        known = [cell.strip().casefold() for cell in self.first.cells]
        for heading in headings:
            if (count := known.count(heading.strip().casefold())) != 1:
                raise AcsError(
                    f"{name}: row {self.first.line} has {count or 'no'} columns headed {heading!r}"
                )
        chosen = [known.index(heading.strip().casefold()) for heading in headings]
        rows = (Row(line, [cells[i] for i in chosen]) for line, cells in chain([self.first], self.rest))
        return Sheet(next(rows), rows, self.separator, [self.columns[i] for i in chosen], self.titled)


def sheet_of(lines: Iterable[str], name: str) -> Sheet:
    """Rows are read as they are asked for, since a wide table can be far larger than its non-zero cells."""
    source = iter(lines)
    head: list[str] = []
    filled = 0
    for line in source:
        head.append(line if head else line.removeprefix("\ufeff"))
        filled += bool(line.strip(SEPARATORS + ' "\r\n'))
        if filled == SAMPLE:
            break
    if any("\0" in line for line in head):
        raise AcsError(
            f"{name}: this is not UTF-8 text; save it as CSV, or name its encoding with --encoding"
        )
    if head and (declared := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', head[0])):
        separator, head[0] = declared[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda candidate: _agreement(head, candidate))
    rows = delimited_rows(chain(head, source), separator, name)
    sample = list(islice(rows, SAMPLE))
    if not sample:
        raise AcsError(f"{name}: the table is empty")
    top = _top(sample)
    below = sample[top + 1 :]
    if (
        below
        and all(len(row.cells) == len(sample[top].cells) + 1 for row in below)
        and any(row.cells[-1].strip() for row in below)
    ):  # As R writes it, with no heading over the names of the rows.
        sample[top] = Row(sample[top].line, ["", *sample[top].cells])
    margin = min(_filled(row)[0] for row in sample[top:])
    end = _filled(sample[top])[-1] + 1
    if end - margin < 2:
        raise AcsError(f"{name}: row {sample[top].line} has one column; separate columns by commas or tabs")
    even = _even(chain(sample[top:], rows), margin, end, name)
    return Sheet(next(even), even, separator, range(margin, end), top > 0)


def _agreement(head: list[str], separator: str) -> int:
    """How many lines this separator cuts into one and the same number of cells."""
    widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in head)
    del widths[0]
    return max(widths.values(), default=0)


def _filled(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if cell.strip()]


def _top(sample: list[Row]) -> int:
    """Where the table starts: below any lone cells, and any narrower rows that a blank row sets off."""
    reach = [_filled(row)[-1] for row in sample]
    widest = reach.index(max(reach))
    set_off = widest > 0 and sample[widest].line > sample[widest - 1].line + 1
    if set_off and widest < len(sample) / 2 and max(reach[:widest]) <= 1 < reach[widest]:
        return widest
    left = min(_filled(row)[0] for row in sample[widest:])
    return next((position for position, last in enumerate(reach) if last > left), 0)


def _even(rows: Iterable[Row], margin: int, end: int, name: str) -> Iterator[Row]:
    for row in rows:
        line, cells = row
        if len(cells) < end:
            raise AcsError(
                f"{name}: row {line}, column {len(cells) + 1}: the row stops short of {end} columns"
            )
        if len(cells) > end or margin:
            for column in chain(range(margin), range(end, len(cells))):
                if cells[column].strip():
                    raise AcsError(f"{name}: row {line}, column {column + 1}: this column has no heading")
            row = Row(line, cells[margin:end])
        yield row
