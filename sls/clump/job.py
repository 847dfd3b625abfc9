"""`clump`: ACS alone, on any table of objects and properties."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, compress
from typing import Any

import numpy as np

import acs
from acs.classification import BinaryClassification, Classification
from acs.control import Control
from sls.settings.clump import read_controls

Record = dict[str, Any]


def clump(
    table: Any, control: Control | None = None, workers: int | None = None, **settings: Any
) -> Classification | BinaryClassification:
    """Classify a table, a matrix or a mapping. Settings, such as `measure="cosine"`, override the control."""
    [chosen] = read_controls(None, **(control.model_dump() if control else {}) | settings)
    return acs.classify(table, chosen, workers)


def commonest(result: Classification, top: int) -> list[int]:
    """The GR-clumps that most starts led to."""
    return np.argsort(-result.reached, kind="stable")[:top].tolist()


def correlated(result: Classification, chosen: list[int]) -> list[tuple[int, int, float]]:
    """Each two of the chosen GR-clumps with their φ over the connected objects, the strongest first."""
    phi = acs.correlations(result.gr_clumps[chosen][:, result.connected])
    pairs = [(chosen[i], chosen[j], float(phi[i, j])) for i, j in combinations(range(len(chosen)), 2)]
    return sorted(pairs, key=lambda pair: -abs(pair[2]))


def set_apart(result: Classification) -> tuple[list[str], list[str]]:
    """The objects that are connected to nothing, and the others that are in no GR-clump."""
    unplaced = result.connected & ~result.gr_clumps.any(axis=0)
    return list(compress(result.table.objects, ~result.connected)), list(
        compress(result.table.objects, unplaced)
    )


def records(result: Classification | BinaryClassification, top: int) -> Iterator[Record]:
    """All that was found, a summary first. Clumps are numbered from 1. Correlations are of the top clumps."""
    table = result.table
    summary = {
        "kind": "summary",
        "control": result.control.model_dump(mode="json"),
        "objects": len(table.objects),
        "properties": len(table.properties),
    }
    if isinstance(result, BinaryClassification):
        yield summary
        yield from _listed("domain_clump", table.objects, map(np.flatnonzero, result.binary.domain))
        yield from _listed(
            "counterdomain_clump", table.properties, map(np.flatnonzero, result.binary.counterdomain)
        )
        for pair in result.binary.pairs:
            numbers = {"domain": pair.domain + 1, "counterdomain": pair.counterdomain + 1}
            yield {"kind": "pair", **pair._asdict(), **numbers, "density": pair.density}
        return
    empty, universe = result.search.trivial
    unconnected, unplaced = set_apart(result)
    yield summary | {
        "entropy": result.entropy,
        "starts": len(result.search.outcomes),
        "empty": empty,
        "universe": universe,
        "unconnected": unconnected,
        "in_no_clump": unplaced,
    }
    clumps = _listed("gr_clump", table.objects, map(np.flatnonzero, result.gr_clumps))
    for record, starts, cohesion in zip(
        clumps, result.reached.tolist(), result.cohesion().tolist(), strict=True
    ):
        # The last digits of a matrix product differ between processors.
        yield record | {"starts": starts, "cohesion": round(cohesion, 9) if np.isfinite(cohesion) else None}
    yield from _listed("component_set", table.objects, result.component_sets)
    yield from _listed("k_clump", table.objects, result.k_clumps)
    yield from _listed("core", table.objects, result.cores)
    for first, second, phi in correlated(result, commonest(result, top)):
        yield {"kind": "correlation", "first": first + 1, "second": second + 1, "phi": phi}


def _listed(kind: str, names: Sequence[str], clumps: Iterable[Any]) -> Iterator[Record]:
    spelled = np.array(names, dtype=object)
    for number, members in enumerate(clumps, 1):
        yield {"kind": kind, "number": number, "members": spelled[np.asarray(members)].tolist()}
