"""The three phases of §8.1, as printed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

import acs
from acs.arrays import Matrix
from acs.gr import GrClumps
from acs.phase_one import Coincidence
from acs.table import IncidenceTable
from sls.settings.experiment import ExperimentSettings


@dataclass(frozen=True, eq=False)
class Phases:
    """What each phase gave. From Part 3 on, classes go by their positions in `kept`."""

    table: IncidenceTable
    """The incidence array: classes × strings."""
    frequency: Matrix
    reduced: Coincidence
    search: GrClumps
    k_clumps: list[tuple[int, ...]]
    other_orders: list[int]
    """How many GR-clumps each random scan order gave."""

    @cached_property
    def kept(self) -> list[str]:
        """The classes that coincide with another."""
        return [self.table.objects[kind] for kind in self.reduced.kept]

    @property
    def dropped(self) -> list[str]:
        """The classes that "occurred uniquely"."""
        kept = set(self.kept)
        return [name for name in self.table.objects if name not in kept]

    @property
    def unplaced(self) -> list[str]:
        """The classes in no GR-clump, whose Tanimoto value is 0/0."""
        return [self.kept[kind] for kind in np.flatnonzero(~self.search.clumps.any(axis=0))]

    @cached_property
    def figures(self) -> dict[str, float]:
        """The figures that §8.2 reports, in each reading that it leaves open."""
        connection = self.reduced.connection
        between = connection[~np.eye(len(connection), dtype=np.bool_)]
        sizes = [len(clump) for clump in self.k_clumps]
        return {
            "strings": len(self.table.properties),
            "classes": len(self.table.objects),
            "dropped": len(self.dropped),
            "kept": len(self.kept),
            "entries": int(np.count_nonzero(connection)),
            "entries_off_diagonal": int(np.count_nonzero(between)),
            "density": int(np.count_nonzero(connection)) / max(connection.size, 1),
            "density_off_diagonal": int(np.count_nonzero(between)) / max(connection.size, 1),
            "maximum": float(connection.max(initial=0)),
            "maximum_off_diagonal": float(between.max(initial=0)),
            "gr_clumps": len(self.search.clumps),
            "k_clumps": len(sizes),
            "single_k_clumps": sizes.count(1),
            "largest_k_clump": max(sizes, default=0),
            "in_no_clump": len(self.unplaced),
        }


def phases(table: IncidenceTable, settings: ExperimentSettings, seed: int) -> Phases:
    """Classify the classes of an incidence array."""
    # Phase 1: forming the connection matrix.
    frequency = acs.frequency(table.values)
    reduced = acs.coincidence(frequency)
    # Phase 2: locating GR-clumps by the pivot variable method.
    search = acs.gr_clumps(reduced.connection)
    # Phase 3: forming K-clumps of objects.
    k_clumps = acs.k_clumps(search.clumps, settings.threshold)

    random = np.random.default_rng(seed)
    orders = (random.permutation(len(reduced.kept)) for _ in range(settings.orders))
    counts = [len(acs.gr_clumps(reduced.connection[np.ix_(order, order)]).clumps) for order in orders]
    return Phases(table, frequency, reduced, search, k_clumps, counts)
