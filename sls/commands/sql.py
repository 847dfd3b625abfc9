"""`sls sql`."""

import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import click

from sls.commands import options
from sls.commands.output import show_json
from sls.commands.storing import open_store


@click.command("sql", cls=options.Command)
@click.argument("query")
@options.store
@options.as_json
def command(query: str, store: str, as_json: bool) -> None:
    """Ask the store a read-only SQL query; - reads it from stdin.

    The views are runs, periods, grammars, classes, rules, lineage, coincidence, concatenation, application,
    statistics, period_statistics, factors, figures, clumps, members, requests, sentences, files and vetoes.
    """
    query = sys.stdin.read() if query == "-" else query
    with open_store(store) as opened, opened.asking(query) as (names, rows):
        columns = _distinct(names)
        if as_json:
            for row in rows:
                show_json(dict(zip(columns, map(_plain, row), strict=True)))
        else:
            _show(columns, rows)


def _show(columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
    from ims.report import Table, to_terminal

    cells = [[_rounded(_plain(value)) for value in row] for row in rows]
    to_terminal(Table(columns, cells, digits=None))


def _distinct(names: Sequence[str]) -> list[str]:
    """A join may give two columns one name, and JSON would keep only the last."""
    columns: list[str] = []
    for name in names:
        columns.append(name if name not in columns else f"{name}:{len(columns) + 1}")
    return columns


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        value = int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _rounded(value: Any) -> Any:
    """Six significant digits, or three decimal places if that is more. `--json` gives them all."""
    if not isinstance(value, float):
        return value
    return round(value, 3) if abs(value) >= 1000 else float(f"{value:.6g}")
