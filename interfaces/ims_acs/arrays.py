"""Stored statistics as the arrays that classification works on."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ims.errors import ImsError
from ims.reader import Reader

Cells = tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64], NDArray[np.int64]]


class Incidence(NamedTuple):
    """Objects by properties, with their names."""

    objects: list[str]
    properties: list[str]
    counts: Any
    """A sparse matrix, in CSR form."""


class Counted(NamedTuple):
    """What a cycle's analysis counted."""

    rule_counts: NDArray[np.float64]
    relations: list[Cells]
    """Coincidence, concatenation and application."""
    unlisted: dict[tuple[str, str], float]


def load_statistics(reader: Reader, step: int, version: int, rules: Iterable[int]) -> Counted:
    """The statistics of a cycle, with the uses of those numbered rules of the version that it analysed."""
    uses = reader.rule_uses(version)
    return Counted(
        np.array([uses.get(number, 0.0) for number in rules]),
        [load_cells(reader, step, name) for name in ("coincidence", "concatenation", "application")],
        reader.tally(step, "unlisted").pairs(),
    )


def load_cells(reader: Reader, step: int, relation: str) -> Cells:
    """The rows, columns, counts and examples of a relation's non-zero cells, by row and then by column."""
    tally = reader.tally(step, relation)
    assert tally.examples is not None
    return tally.rows, tally.columns, tally.counts, tally.examples


def load_clumps(reader: Reader, step: int, first: int) -> list[tuple[str, str, tuple[str, ...]]]:
    """A step's clumps from that number on, as (relation, kind, members)."""
    return [(group.relation, group.kind, tuple(group.members)) for group in reader.groups(step, first)]


def load_connections(reader: Reader, step: int, relation: str, names: Sequence[str]) -> NDArray[np.float64]:
    """The stored connections among some objects, with 0 for the rest and on the diagonal."""
    index, matrix = {name: at for at, name in enumerate(names)}, np.zeros((len(names),) * 2)
    for first, second, value in reader.connections(step, relation):
        matrix[index[first], index[second]] = matrix[index[second], index[first]] = value
    return matrix


def load_incidence(reader: Reader, run: int, relation: str, cycle: int | None = None) -> Incidence:
    """A relation as a matrix, from one cycle of a run, or from the last that counted it."""
    from scipy.sparse import csr_array

    for entry in reversed(reader.entries(run)):
        if (
            entry.cause == "cycle"
            and cycle in (None, entry.cycle)
            and relation in reader.relations(entry.step)
        ):
            tally = reader.tally(entry.step, relation)
            sides = tally.firsts, tally.seconds
            rows, columns = map(np.searchsorted, map(list, sides), (tally.rows, tally.columns))
            objects, properties = ([heading.name for heading in side.values()] for side in sides)
            counts = csr_array((tally.counts, (rows, columns)), shape=(len(objects), len(properties)))
            return Incidence(objects, properties, counts)
    raise ImsError(f"run {run} has no statistics of {relation}" + (f" in cycle {cycle}" if cycle else ""))
