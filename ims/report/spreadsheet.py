"""A table as CSV that a spreadsheet opens without running any of it."""

import csv
import io

from ims.report.model import Cell, Table


def to_csv(table: Table) -> str:
    """Numbers are in full. The byte-order mark tells Excel that the file is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in [table.columns, *table.rows])
    return "\ufeff" + text.getvalue()


def _inert(cell: Cell) -> Cell:
    """Text that would be taken for a formula gets the apostrophe by which spreadsheets mark text."""
    return "'" + cell if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
