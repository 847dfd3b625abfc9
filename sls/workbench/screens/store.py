"""What the store holds, of any run."""

from functools import lru_cache
from itertools import islice

from pydantic import NonNegativeInt

from sls.runs.diff import Difference, diff
from sls.workbench.desk import Desk, Record, paged

MOST_ROWS = 500
MOST_CHARACTERS = 2_000
QUERY_SECONDS = 10.0
MATRIX_SIDE = 40
_LEAST_SHIFT = 0.01


def runs(desk: Desk) -> list[Record]:
    """The newest first."""
    return desk.rows("SELECT run, command, name, cycles, finished, time FROM runs ORDER BY run DESC")


def versions(desk: Desk, run: int, page: NonNegativeInt = 0) -> Record:
    """The newest first."""
    columns = "version, parent, cycle, cause, restored, classes, rules, coverage, bits_per_word, ending, time"
    return desk.page(f"SELECT {columns} FROM grammars WHERE run = :run ORDER BY version DESC", page, run=run)


def differences(desk: Desk, old: int, new: int, page: NonNegativeInt = 0) -> Record:
    """`sls diff`, with the weights last."""
    shown, slight = _differences(desk, old, new)
    listed = paged(shown, page)
    return {"rows": [each._asdict() for each in listed["rows"]], "more": listed["more"], "slight": slight}


@lru_cache(4)  # A version never changes, and two of 40,000 rules take a second to load.
def _differences(desk: Desk, old: int, new: int) -> tuple[list[Difference], int]:
    with desk.project.open_store() as store:
        found = diff(old, new, store)
    shown = [
        each
        for each in found
        if each.event != "reweighted"
        or abs((each.new_probability or 0) - (each.old_probability or 0)) > _LEAST_SHIFT
    ]
    return sorted(shown, key=lambda each: each.event == "reweighted"), len(found) - len(shown)


def changes(desk: Desk, version: int, kept: bool = True, page: NonNegativeInt = 0) -> Record:
    """Those that made a version, or that were refused: structure before words, and the best first."""
    query = """SELECT request, operation, key, summary, gain, reason, example FROM requests
        WHERE version = :version AND kept = :kept
        ORDER BY CASE WHEN operation = 'words' THEN 1 ELSE 0 END, gain DESC, request"""
    return desk.page(query, page, version=version, kept=int(kept))


def clumps(desk: Desk, run: int, page: NonNegativeInt = 0) -> Record:
    """Those of the run's last cycle that has any."""
    query = """SELECT cycle, clump, relation, kind, name, size,
        CASE WHEN length(members) > 90 THEN substr(members, 1, 90) || '…' ELSE members END AS members
        FROM clumps WHERE run = :run AND cycle = (SELECT MAX(cycle) FROM clumps WHERE run = :run)
        ORDER BY CASE relation WHEN 'coincidence' THEN 0 ELSE 1 END, clump"""
    return desk.page(query, page, run=run)


def matrix(desk: Desk, run: int, clump: int | None = None) -> Record:
    """The strongest connections of that cycle, or a clump's members and those most connected to them."""
    last = "run = :run AND cycle = (SELECT MAX(cycle) FROM clumps WHERE run = :run)"
    cells = desk.rows(
        """SELECT first, second, connection FROM connections WHERE run = :run
        AND cycle = (SELECT MAX(cycle) FROM connections WHERE run = :run)
        ORDER BY connection DESC, first, second""",
        run=run,
    )
    query = f"SELECT member FROM members WHERE {last} AND clump = :clump LIMIT {MATRIX_SIDE}"
    members = [row["member"] for row in desk.rows(query, run=run, clump=clump)] if clump else []
    pairs = [(cell["first"], cell["second"]) for cell in cells]
    near = (name for pair in pairs if not members or set(pair) & set(members) for name in pair)
    names = list(dict.fromkeys([*members, *near]))
    shown = set(names[:MATRIX_SIDE])
    values = [tuple(cell.values()) for cell in cells if {cell["first"], cell["second"]} <= shown]
    return {"names": names[:MATRIX_SIDE], "of": len(names), "members": len(members), "cells": values}


def sql(desk: Desk, query: str) -> Record:
    """The first rows of a read-only query."""
    with desk.project.open_store() as store, store.asking(query, QUERY_SECONDS) as (columns, rows):
        found = [list(map(_cell, row)) for row in islice(rows, MOST_ROWS + 1)]
    return {"columns": columns, "rows": found[:MOST_ROWS], "more": len(found) > MOST_ROWS}


def _cell(value: object) -> object:
    if value is None or (isinstance(value, int | float) and abs(value) < 2**53):
        return value
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return text[:MOST_CHARACTERS] + "…" * (len(text) > MOST_CHARACTERS)
