"""Tables from CSV and TSV, wide or long, as spreadsheets save them."""

import io
import sys
import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np
from scipy import sparse

from acs.arrays import MAX_VALUE, Vector, as_incidence
from acs.cells import frequency_in, is_frequency
from acs.delimited import Row
from acs.errors import AcsError
from acs.sheet import Sheet, sheet_of
from acs.table import IncidenceTable

Layout = Literal["wide", "long"]
MAX_BYTES = 1_000_000_000
ZEROS = frozenset(["", "0", "0.0"])
TOTALS = frozenset(["total", "totals", "sum", "grand total", "all"])
LONG_HEADINGS = frozenset(["property", "feature", "attribute", "count", "frequency", "value", "weight"])


def read_table(
    path: str | Path,
    layout: Layout | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    columns: Sequence[str] = (),
) -> IncidenceTable:
    """The table in a file, or on stdin for `-`. The layout and the decimal mark are found unless given.

    `columns` names the object, the property and perhaps the count, among the headings of a long table.
    """
    piped = str(path) == "-"
    name = "stdin" if piped else str(path)
    if not piped and Path(path).stat().st_size > MAX_BYTES:
        raise AcsError(f"{name}: a table holds at most {MAX_BYTES:,} bytes; the long layout is smaller")
    try:
        with sys.stdin.buffer if piped else Path(path).open("rb") as file:
            return _table(
                io.TextIOWrapper(file, encoding or "utf-8", newline=""), name, layout, decimal, columns
            )
    except UnicodeError:
        problem = f"this is not {encoding or 'UTF-8'} text; save it as CSV in UTF-8, or give its --encoding"
        raise AcsError(f"{name}: {problem}") from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise AcsError(f"unknown encoding {encoding}") from None


def table_from_text(
    text: str, layout: Layout | None = None, decimal: str | None = None, columns: Sequence[str] = ()
) -> IncidenceTable:
    """The table that a file of this text would hold."""
    return _table(io.StringIO(text, newline=""), "table", layout, decimal, columns)


class _Entries:
    """The cells of a table as they are read. Each distinct spelling is given its value once, at the end."""

    def __init__(self, sheet: Sheet, name: str) -> None:
        self.sheet, self.name = sheet, name
        self.objects: dict[str, int] = {}
        self.properties: dict[str, int] = {}
        self.rows, self.columns, self.codes = array("i"), array("i"), array("i")
        self.spellings: dict[str, int] = {}
        self.first_seen: list[tuple[int, int]] = []

    def fault(self, line: int, column: int, problem: str) -> AcsError:
        return AcsError(f"{self.name}: row {line}, column {self.sheet.columns[column] + 1}: {problem}")

    def number(self, names: dict[str, int], row: Row, column: int, repeats: bool = True) -> int:
        if repeats and (known := names.get(row.cells[column])) is not None:
            return known
        name = unicodedata.normalize("NFC", row.cells[column].strip())
        if not name:
            raise self.fault(row.line, column, "a name is missing")
        if not repeats and name in names:
            hint = "if each row is an object, a property and a count, use --layout long"
            hint = hint if len(row.cells) <= 3 else "if the table is long, pick its columns with --columns"
            raise self.fault(row.line, column, f"{name[:40]!r} is named twice; {hint}")
        return names.setdefault(name, len(names))

    def code(self, cell: str, line: int, column: int) -> int:
        code = self.spellings.setdefault(cell, len(self.spellings))
        if code == len(self.first_seen):
            self.first_seen.append((line, column))
        return code

    def values(self, decimal: str | None) -> Vector:
        cells = list(self.spellings)
        commas = any("," in cell for cell in cells)
        if decimal:
            marks = decimal
        elif self.sheet.separator == ";":
            marks = ",."
        else:
            marks = ".," if commas else "."
        readings = [np.array([frequency_in(cell, mark) for cell in cells], np.float64) for mark in marks]
        whole = [reading for reading in readings if not np.isnan(reading).any()]
        if not whole:
            code = max(int(np.isnan(reading).argmax()) for reading in readings)
            problem = f"is not a number from 0 to {MAX_VALUE:g}"
            problem = "has another decimal mark than the rest" if is_frequency(cells[code]) else problem
            raise self.fault(*self.first_seen[code], f"{cells[code][:40]!r} {problem}")
        if self.sheet.separator != "," and (differ := whole[0] != whole[-1]).any():
            code = int(differ.argmax())
            problem = "can be read in two ways; give --decimal . or --decimal ,"
            raise self.fault(*self.first_seen[code], f"{cells[code]!r} {problem}")
        return whole[0][np.asarray(self.codes)]


def _table(
    lines: Iterable[str], name: str, layout: Layout | None, decimal: str | None, columns: Sequence[str]
) -> IncidenceTable:
    sheet = sheet_of(lines, name)
    if columns:
        sheet, layout = sheet.only(columns, name), "long"
    entries = _Entries(sheet, name)
    notices = [f"{name}: the rows above row {sheet.first.line} are taken for a title"] if sheet.titled else []
    narrow = len(sheet.first.cells) <= 3
    rows: Iterable[Row] = sheet.rest
    if layout == "long" and not narrow:
        raise entries.fault(
            sheet.first.line, 3, "a long table has two or three columns; pick them with --columns"
        )
    if narrow:
        rows = list(rows)
        if (
            not layout
            and len(sheet.first.cells) == 3
            and all(cell.strip().isdigit() for cell in sheet.first.cells)
        ):
            raise entries.fault(
                sheet.first.line, 0, "the first row is all numbers; give --layout long or wide"
            )
        layout = layout or _layout(sheet.first, rows)
    if layout == "long":
        _read_long(entries, sheet.first, list(rows), headed=bool(columns))
    else:
        _read_wide(entries, sheet.first, rows)
        if sheet.first.cells[0].strip() and all(cell[:1].isdigit() for cell in entries.properties):
            notices.append(f"{name}: row {sheet.first.line} holds numbers, and is taken for the header")
    if not entries.objects:
        raise AcsError(f"{name}: the table has a header and no rows")
    cells = entries.values(decimal), (np.asarray(entries.rows), np.asarray(entries.columns))
    values = as_incidence(sparse.coo_array(cells, shape=(len(entries.objects), len(entries.properties))))
    table = IncidenceTable(tuple(entries.objects), tuple(entries.properties), values, tuple(notices))
    return (
        table
        if layout == "long"
        else _without_total(_without_total(table, name).transposed(), name).transposed()
    )


def _layout(first: Row, rows: list[Row]) -> Layout:
    """Of a table with two or three columns. In a long one the second column holds names."""
    seconds = {row.cells[1] for row in rows}
    numbers = sum(map(is_frequency, seconds))
    repeated = len({row.cells[0] for row in rows}) < len(rows)
    headed = first.cells[-1].strip().lower() in LONG_HEADINGS or first.cells[1].strip().lower() == "property"
    return "long" if not numbers or (repeated and (headed or numbers < len(seconds))) else "wide"


def _read_wide(entries: _Entries, header: Row, rows: Iterable[Row]) -> None:
    for column in range(1, len(header.cells)):
        entries.number(entries.properties, header, column, repeats=False)
    for row in rows:
        number = entries.number(entries.objects, row, 0, repeats=False)
        columns = [column for column, cell in enumerate(row.cells[1:]) if cell not in ZEROS]
        entries.rows.extend([number] * len(columns))
        entries.columns.extend(columns)
        entries.codes.extend([entries.code(row.cells[c + 1], row.line, c + 1) for c in columns])


def _read_long(entries: _Entries, first: Row, rows: list[Row], headed: bool) -> None:
    """With no counts, the first row is a header unless one of its names recurs: alone, it is in no clump."""
    counted = len(first.cells) == 3
    if counted:
        headless = first.cells[2].strip()[:1] in "-.,0123456789" or first.cells[2] in {
            r.cells[2] for r in rows
        }
    else:
        headless = any(row.cells[0] == first.cells[0] or row.cells[1] == first.cells[1] for row in rows)
    if counted and rows and rows[-1].cells[0].strip().lower() in TOTALS and not rows[-1].cells[1].strip():
        rows.pop()
    for row in chain([first] * (headless and not headed), rows):
        if counted and not row.cells[2].strip():
            raise entries.fault(row.line, 2, "the count is missing")
        entries.rows.append(entries.number(entries.objects, row, 0))
        entries.columns.append(entries.number(entries.properties, row, 1))
        entries.codes.append(entries.code(row.cells[2] if counted else "1", row.line, 2))


def _without_total(table: IncidenceTable, name: str) -> IncidenceTable:
    """Leave out a last row that is called a total, and is the sum of the others."""
    last = table.objects[-1]
    if len(table.objects) < 3 or last.lower() not in TOTALS:
        return table
    rest = table.values[:-1]
    if not np.allclose(rest.sum(axis=0), table.values[[-1]].toarray()[0], rtol=1e-3, atol=0):
        return table
    notice = f"{name}: {last!r} is the sum of the rest, and is left out"
    return IncidenceTable(table.objects[:-1], table.properties, rest, (*table.notices, notice))
