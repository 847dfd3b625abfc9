"""Incidence data with names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scipy import sparse

from acs.arrays import Incidence, as_incidence
from acs.errors import AcsError


@dataclass(frozen=True, eq=False)
class IncidenceTable:
    """The incidence, or the frequency of incidence, of properties upon objects (§2)."""

    objects: tuple[str, ...]
    properties: tuple[str, ...]
    values: sparse.csr_array
    notices: tuple[str, ...] = ()
    """What the reader of its file left out or decided."""

    def transposed(self) -> IncidenceTable:
        """The same data, with the properties as the objects."""
        return IncidenceTable(self.properties, self.objects, self.values.T.tocsr(), self.notices)


def table_of(
    incidence: Incidence | Mapping[str, Iterable[str] | Mapping[str, float]],
    objects: Iterable[object] | None = None,
    properties: Iterable[object] | None = None,
) -> IncidenceTable:
    """A table from a matrix, named by position unless names are given, or from object → its properties."""
    if isinstance(incidence, Mapping):
        columns: dict[str, int] = {}
        cells = [
            (count, row, columns.setdefault(name, len(columns)))
            for row, held in enumerate(incidence.values())
            for name, count in Counter(sorted(held) if isinstance(held, set | frozenset) else held).items()
        ]
        counts, *where = ([cell[part] for cell in cells] for part in range(3))
        matrix = sparse.coo_array((counts, where), shape=(len(incidence), len(columns)))
        return table_of(matrix, incidence, columns)
    values = as_incidence(incidence)
    return IncidenceTable(_names(objects, values.shape[0]), _names(properties, values.shape[1]), values)


def _names(given: Iterable[object] | None, count: int) -> tuple[str, ...]:
    names = tuple(map(str, range(count) if given is None else given))
    if not len(set(names)) == len(names) == count:
        raise AcsError(f"expected {count} distinct names, and got {len(set(names))} among {len(names)}")
    return names
