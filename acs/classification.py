"""One classification experiment, from a table to its clumps, as the control section selects it (§2)."""

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np

from acs.arrays import Indices, Mask, Matrix, Membership, Vector, renumbered
from acs.binary import Binary, binary_classification
from acs.connection import connections, normalised_rows
from acs.consensus import cores
from acs.control import Control
from acs.entropies import connection_entropy
from acs.errors import AcsError
from acs.gr import GrClumps, among_connected, cohesion, gr_clumps, pivot_starts, random_starts
from acs.k import component_sets, k_clumps, threshold_clumps
from acs.table import IncidenceTable, table_of


@dataclass(frozen=True, eq=False)
class Classification:
    """Singular classification. Objects are given by their positions in `table.objects`."""

    table: IncidenceTable
    """As classified: transposed, if the control says so."""
    control: Control
    connected: Mask
    """The objects that share a property with another. The rest are set apart before the search."""
    connection: Matrix
    """Among the connected objects, with a zero diagonal, before chance is subtracted."""
    search: GrClumps
    component_sets: list[tuple[int, ...]]
    k_clumps: list[tuple[int, ...]]
    cores: list[tuple[int, ...]]
    """None are sought unless the control asks for them, and there is a GR-clump."""
    entropy: float

    @property
    def gr_clumps(self) -> Membership:
        """Clumps × objects."""
        return self.search.clumps

    @property
    def reached(self) -> Indices:
        """How many starts led to each GR-clump."""
        outcomes = self.search.outcomes
        return np.bincount(outcomes[outcomes >= 0], minlength=len(self.gr_clumps))

    def cohesion(self, chosen: Any = slice(None)) -> Vector:
        """F(A) for the chosen GR-clumps, on the connections as they were before chance was subtracted."""
        return cohesion(self.connection, self.gr_clumps[chosen][:, self.connected])


@dataclass(frozen=True, eq=False)
class BinaryClassification:
    """The objects are the relation's domain, and the properties its counterdomain."""

    table: IncidenceTable
    control: Control
    binary: Binary


def classify(
    table: IncidenceTable | Any, control: Control | None = None, workers: int | None = None
) -> Classification | BinaryClassification:
    """Classify a table, or anything that `table_of` takes. The result is binary if the control pairs."""
    control = control or Control()
    if conflict := control.conflict():
        raise AcsError(conflict)
    table = table if isinstance(table, IncidenceTable) else table_of(table)
    table = table.transposed() if control.transpose else table
    values = table.values > 0 if control.presence else table.values
    if control.pairing:
        options: dict[str, Any] = control.model_dump(
            include={"pairing", "ratio", "measure", "chance", "cores"}
        )
        return BinaryClassification(table, control, binary_classification(values, **options, workers=workers))
    values = normalised_rows(values) if control.normalise else values
    connected, connection = among_connected(connections(values, control.measure))
    starts = _starts(table, control, connected, connection)
    search = gr_clumps(connection, starts, chance=control.chance, workers=workers).widened(connected)
    sets = component_sets(search.clumps)
    if control.k_from == "connections":
        found = renumbered(threshold_clumps(connection, control.threshold, control.cap), connected)
    elif control.threshold == 1 and len(sets) <= control.cap:
        found = sets  # §8 says that these are the K-clumps at 1, and they need no second matrix.
    else:
        found = k_clumps(search.clumps, control.threshold, control.cap)
    sought = control.cores and len(search.clumps)
    groups = renumbered(cores(connection, search.clumps[:, connected]), connected) if sought else []
    entropy = connection_entropy(connection)
    return Classification(table, control, connected, connection, search, sets, found, groups, entropy)


def _starts(
    table: IncidenceTable, control: Control, connected: Mask, connection: Matrix
) -> Membership | None:
    """The pivots' splits, then the random ones, then the given one."""
    if not (control.pivots or control.random or control.start):
        return None
    position = {table.objects[x]: place for place, x in enumerate(np.flatnonzero(connected))}

    def place_of(name: str) -> int:
        name = name if name in table.objects else unicodedata.normalize("NFC", name)
        if name not in position:
            fault = "is connected to no other object" if name in table.objects else "is not among the objects"
            raise AcsError(f"{name!r} {fault}, so a search cannot start from it")
        return position[name]

    given = np.zeros((1 if control.start else 0, len(connection)), dtype=np.bool_)
    given[:, [place_of(name) for name in control.start]] = True
    pivots = pivot_starts(connection, [place_of(name) for name in control.pivots], control.chance)
    return np.vstack([pivots, random_starts(len(connection), control.random, control.seed), given])
