"""The one reader of delimited files: lines as rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from acs.cells import is_frequency
from acs.errors import AcsError

SAMPLE = 40
"""The lines by which a file's shape is judged."""
_BREAK = re.compile("[\r\n]")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Row(NamedTuple):
    """The cells of one row, and the line on which it starts."""

    line: int
    cells: list[str]


def delimited_rows(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    """The rows that are not blank."""
    rows = _tabbed_rows(lines, name) if separator == "\t" else _quoted_rows(lines, separator, name)
    return (row for row in rows if any(map(str.strip, row.cells)))


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of one line, or none if its quotation marks do not pair up."""
    try:
        return next((row.cells for row in delimited_rows([line], separator, "")), [])
    except AcsError:
        return []


def _tabbed_rows(lines: Iterable[str], name: str) -> Iterator[Row]:
    """A quotation mark is a letter, unless a program has put a pair round all text, or all marks."""
    rows = (_tabbed_row(number, line, name) for number, line in enumerate(lines, 1))
    head = list(islice(rows, SAMPLE))
    texts = [cell for row in head if len(row.cells) > 1 for cell in row.cells if not is_frequency(cell)]
    marked = [text for text in texts if '"' in text]
    are_doubled = bool(marked) and all(_QUOTED.fullmatch(text) and '""' in text[1:-1] for text in marked)
    if not are_doubled and not all(_QUOTED.fullmatch(text.strip()) for text in texts):
        return chain(head, rows)
    return (Row(line, list(map(_unquoted, cells))) for line, cells in chain(head, rows))


def _tabbed_row(number: int, line: str, name: str) -> Row:
    cells = line.rstrip("\r\n").split("\t")
    if len(line) > csv.field_size_limit() and max(map(len, cells)) > csv.field_size_limit():
        raise AcsError(f"{name}: row {number} has an overlong cell")
    return Row(number, cells)


def _unquoted(cell: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell.strip())) else cell


def _quoted_rows(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and any(separator in cell and _BREAK.search(cell) for cell in cells):
                raise csv.Error(f"it runs on to row {reader.line_num}")
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise AcsError(
            f"{name}: row {line} has a stray quotation mark or an overlong cell ({error})"
        ) from None
