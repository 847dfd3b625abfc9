"""§7.3: the results of classification are collected, organized and carried from ACS to IMS."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ims.records import Group
from ims.writer import Writer

MOST_CONNECTIONS = 5_000


def groups_of(
    relation: str, kind: str, clumps: NDArray[np.bool_] | Iterable[Sequence[int]], names: Sequence[str]
) -> list[Group]:
    """Clumps, as ACS gives them (a mask to a row, or the indices of members), under their members' names."""
    indices = map(np.flatnonzero, clumps) if isinstance(clumps, np.ndarray) else clumps
    return [Group(relation, kind, tuple(names[int(index)] for index in members)) for members in indices]


def store_clumps(writer: Writer, step: int, clumps: Iterable[tuple[str, str, Sequence[str]]]) -> int:
    """Keep a cycle's clumps, given as (relation, kind, members), each once. Returns the first one's
    number."""
    distinct = dict.fromkeys((relation, kind, tuple(members)) for relation, kind, members in clumps)
    return writer.add_groups(step, [Group(*clump) for clump in distinct])


def store_connections(
    writer: Writer, step: int, relation: str, names: Sequence[str], connection: NDArray[np.float64]
) -> None:
    """Keep the strongest connections between different objects, each pair once."""
    rows, columns = np.nonzero(np.triu(connection, 1))
    values = connection[rows, columns]
    strongest = np.argsort(-values.round(9), kind="stable")[:MOST_CONNECTIONS]
    cells = zip(*(part[strongest].tolist() for part in (rows, columns, values)), strict=True)
    writer.add_connections(step, ((relation, names[i], names[j], value) for i, j, value in cells))


def store_control(writer: Writer, step: int, entropies: Mapping[str, float], k: float) -> None:
    """Keep what the control strategies of §7 go by."""
    writer.add_entropies(step, entropies)
    writer.update_step(step, k=k)
