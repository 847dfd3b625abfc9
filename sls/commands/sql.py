"""`sls sql`."""

import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import show_json

_PLAIN = frozenset({str, int, bool, type(None)})


@click.command("sql", cls=options.Command)
@click.argument("query")
@options.store
@options.as_json
def command(query: str, store: str, as_json: bool) -> None:
    """Ask the store a read-only SQL query; - reads it from stdin.

    The views are runs, periods, grammars, classes, rules, lineage, coincidence, concatenation, application,
    statistics, period_statistics, factors, figures, clumps, members, connections, entropies, requests,
    operations, sentences, guides, offers, outcomes, files and vetoes.
    """
    query = sys.stdin.read() if query == "-" else query
    with open_store(store) as opened, opened.asking(query) as (names, rows):
        columns = _distinct(names)
        if as_json:
            for row in rows:
                show_json(dict(zip(columns, _plain(row), strict=True)))
        else:
            _show(columns, rows)


def _show(columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
    from ims.report import Table, to_terminal

    cells = [[_rounded(value) if type(value) is float else value for value in _plain(row)] for row in rows]
    to_terminal(Table(columns, cells, digits=None))


def _distinct(names: Sequence[str]) -> list[str]:
    """A join may give two columns one name, and JSON would keep only the last."""
    columns: list[str] = []
    for name in names:
        columns.append(name if name not in columns else f"{name}:{len(columns) + 1}")
    return columns


def _plain(row: Sequence[Any]) -> list[Any]:
    """The values as JSON can hold them."""
    return [value if type(value) in _PLAIN else _converted(value) for value in row]


def _converted(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else _converted(float(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)


def _rounded(value: float) -> float:
    """Six significant digits, or three decimal places if that is more. `--json` gives them all."""
    return round(value, 3) if abs(value) >= 1000 else float(f"{value:.6g}")
