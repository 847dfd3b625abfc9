"""Tables from CSV and TSV, wide or long, as spreadsheets save them."""

import codecs
import io
import re
import sys
import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import webencodings
from scipy import sparse

from acs.arrays import MAX_VALUE, Vector, as_incidence
from acs.cells import frequency_in, is_frequency
from acs.delimited import Row
from acs.errors import AcsError
from acs.layout import Layout, has_header, layout_of
from acs.sheet import Sheet, sheet_of
from acs.table import IncidenceTable

MAX_BYTES = 1_000_000_000
_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}\b")
ZEROS = frozenset(["", "0", "0.0"])
TOTALS = frozenset(["total", "totals", "sum", "grand total", "all"])


def read_table(
    path: str | Path,
    layout: Layout | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    columns: Sequence[str] = (),
    header: bool | None = None,
) -> IncidenceTable:
    """The table in a file, or on stdin for `-`. Its layout, header and decimal mark are found unless given.

    `columns` names the object, the property and perhaps the count, among the headings of a long table.
    """
    piped = str(path) == "-"
    name = "stdin" if piped else str(path)
    if not piped and Path(path).stat().st_size > MAX_BYTES:
        raise AcsError(f"{name}: a table holds at most {MAX_BYTES:,} bytes; the long layout is smaller")
    try:
        with sys.stdin.buffer if piped else Path(path).open("rb") as file:
            stream = file if hasattr(file, "peek") else io.BufferedReader(file)  # type: ignore[type-var]
            lines = io.TextIOWrapper(stream, _codec(stream.peek(3), encoding or "utf-8"), newline="")
            return _table(lines, name, layout, decimal, columns, header)
    except UnicodeError:
        problem = f"this is not {encoding or 'UTF-8'} text; save it as CSV in UTF-8, or give its --encoding"
        raise AcsError(f"{name}: {problem}") from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise AcsError(f"unknown encoding {encoding}") from None


def _codec(head: bytes, encoding: str) -> str:
    """As a browser decodes: a byte-order mark decides, and Latin-1 means Windows-1252."""
    known = webencodings.lookup(encoding) or webencodings.lookup(codecs.lookup(encoding).name)
    return webencodings.decode(head[:3], known)[1].codec_info.name if known else encoding


def table_from_text(
    text: str,
    layout: Layout | None = None,
    decimal: str | None = None,
    columns: Sequence[str] = (),
    header: bool | None = None,
) -> IncidenceTable:
    """The table that a file of this text would hold."""
    return _table(io.StringIO(text, newline=""), "table", layout, decimal, columns, header)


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
        in_doubt = any("," in cell or _GROUPED.search(cell) for cell in cells)
        if decimal:
            marks = decimal
        elif self.sheet.separator == ";":
            marks = ",."
        else:
            marks = ".," if in_doubt else "."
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
    lines: Iterable[str],
    name: str,
    layout: Layout | None,
    decimal: str | None,
    columns: Sequence[str],
    header: bool | None,
) -> IncidenceTable:
    if columns and (layout == "wide" or header is False):
        raise AcsError("--columns picks from a long table, by its header")
    sheet = sheet_of(lines, name)
    if columns:
        sheet, layout, header = sheet.only(columns, name), "long", True
    entries, first = _Entries(sheet, name), sheet.first
    notices = [f"{name}: the rows above row {first.line} are taken for a title"] if sheet.titled else []
    narrow = len(first.cells) <= 3
    if layout == "long" and not narrow:
        raise entries.fault(first.line, 3, "a long table has two or three columns; pick them with --columns")
    rows = list(sheet.rest) if narrow else []
    if not layout:
        layout = layout_of(first, rows) if narrow and first.cells[0].strip() else "wide"
        if not layout:
            problem = "these numbers may be names or values; give --layout long or --layout wide"
            raise entries.fault(rows[0].line, 1, problem)
        if narrow and layout == "wide":
            notices.append(f"{name}: read as a wide table, with a column for each property")
    if header is None and (header := has_header(first, rows, layout)) is None:
        raise entries.fault(first.line, 0, "this row may be a header or data; give --header or --no-header")
    if layout == "long":
        _read_long(entries, rows if header else [first, *rows], counted=len(first.cells) == 3)
    elif header:
        _read_wide(entries, first, chain(rows, sheet.rest))
    else:
        numbered = Row(first.line, [f"column {column + 1}" for column in sheet.columns])
        _read_wide(entries, numbered, chain([first], rows, sheet.rest))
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


def _read_wide(entries: _Entries, header: Row, rows: Iterable[Row]) -> None:
    for column in range(1, len(header.cells)):
        entries.number(entries.properties, header, column, repeats=False)
    for row in rows:
        number = entries.number(entries.objects, row, 0, repeats=False)
        columns = [column for column, cell in enumerate(row.cells[1:]) if cell not in ZEROS]
        entries.rows.extend([number] * len(columns))
        entries.columns.extend(columns)
        entries.codes.extend([entries.code(row.cells[c + 1], row.line, c + 1) for c in columns])


def _read_long(entries: _Entries, rows: list[Row], counted: bool) -> None:
    if counted and rows and rows[-1].cells[0].strip().lower() in TOTALS and not rows[-1].cells[1].strip():
        rows.pop()
    for row in rows:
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
