"""What `clump` tells of a classification."""

from collections.abc import Iterator, Sequence

import numpy as np

import acs
from acs.classification import BinaryClassification, Classification
from ims.report import Block, Cell, Heading, Matrix, Note, Paragraph, Report, Table
from ims.report.wording import counted, listed, named, size_bars
from sls.clump.job import commonest, correlated, records, set_apart

Result = Classification | BinaryClassification
MEMBERS_SHOWN = 24
CORRELATIONS_SHOWN = 10
LARGEST_DRAWN = 600
MEASURES = {
    "minima": "sum of minima",
    "tanimoto": "Tanimoto",
    "cosine": "cosine",
    "cooccurrence": "co-occurrence",
}


def clump_report(results: Sequence[Result], name: str, top: int = 20, figures: bool = True) -> Report:
    """A section for each experiment. Tables hold the first `top` rows."""
    blocks: list[Block] = []
    for number, result in enumerate(results, 1):
        if len(results) > 1 or result.control.name:
            blocks.append(Heading(result.control.name or f"Experiment {number}"))
        blocks.append(Paragraph(_method(result)))
        if isinstance(result, BinaryClassification):
            blocks += _binary(result, top)
        else:
            blocks += _singular(result, top)
            blocks += _figures(result, f"-{number}" * (len(results) > 1)) if figures else []
    return Report(f"Clumps in {name}", blocks)


def membership(results: Sequence[Result]) -> Table:
    """A row for each member of each clump, for a spreadsheet."""
    rows: list[list[Cell]] = [
        [result.control.name or number, record["kind"], record["number"], member]
        for number, result in enumerate(results, 1)
        for record in records(result, 0)
        for member in record.get("members", ())
    ]
    return Table(["experiment", "kind", "number", "member"], rows)


def _method(result: Result) -> str:
    table, control = result.table, result.control
    return (
        f"{counted(len(table.objects), 'object')} and "
        f"{counted(len(table.properties), 'property', 'properties')}"
        f"{' (transposed)' * control.transpose}, connected by {MEASURES[control.measure]}"
        f"{', less chance' * control.chance}."
    )


def _first(count: int, top: int, which: str) -> str:
    return f": {which} {top} of {count:,}" if count > top else ""


def _singular(result: Classification, top: int) -> Iterator[Block]:
    clumps = result.gr_clumps
    empty, universe = result.search.trivial
    yield Paragraph(
        f"{counted(len(result.search.outcomes), 'start')} led to {counted(len(clumps), 'GR-clump')}; "
        f"{empty:,} ended in the empty set and {universe:,} in the universe. "
        f"The connection entropy is {result.entropy:.3f} bits."
    )
    if not len(clumps) and universe and not result.control.chance:
        yield Note("Dense connections draw every object in. Subtracting chance (--chance) counters that.")
    if chosen := commonest(result, top):
        described = _described(result, acs.members(clumps[chosen]))
        figures = zip(
            chosen, result.reached[chosen].tolist(), result.cohesion(chosen).tolist(), described, strict=True
        )
        yield Table(
            ["Clump", "Starts", "F(A)", "Size", "Members", "Marked by"],
            [[clump + 1, starts, cohesion, *cells] for clump, starts, cohesion, cells in figures],
            "GR-clumps" + _first(len(clumps), top, "the most often reached"),
        )
    same = result.cores == result.component_sets
    yield from _groups(
        result, result.component_sets, "Set", "Component sets" + " (also the cores)" * same, top
    )
    if not same:
        yield from _groups(result, result.cores, "Core", "Cores, which the clumps are made of", top)
    if (result.control.threshold, result.control.k_from) != (1, "clumps"):
        yield from _groups(result, result.k_clumps, "Clump", f"K-clumps at {result.control.threshold:g}", top)
    if pairs := correlated(result, chosen)[:CORRELATIONS_SHOWN]:
        rows: list[list[Cell]] = [[first + 1, second + 1, phi] for first, second, phi in pairs]
        yield Table(["Clump", "Clump", "φ"], rows, "The strongest correlations among those GR-clumps")
    for lead, names in zip(("Connected to nothing", "In no GR-clump"), set_apart(result), strict=True):
        if names:
            yield Paragraph(f"{lead}: {listed(names, MEMBERS_SHOWN)}.")


def _groups(
    result: Classification, groups: list[tuple[int, ...]], heading: str, caption: str, top: int
) -> Iterator[Block]:
    if chosen := sorted(range(len(groups)), key=lambda number: -len(groups[number]))[:top]:
        described = _described(result, [groups[number] for number in chosen])
        yield Table(
            [heading, "Size", "Members", "Marked by"],
            [[number + 1, *cells] for number, cells in zip(chosen, described, strict=True)],
            caption + _first(len(groups), top, "the largest"),
        )


def _described(result: Classification, groups: list[tuple[int, ...]]) -> list[list[Cell]]:
    table = result.table
    marks = acs.marks(table.values > 0 if result.control.presence else table.values, groups, 4)
    return [
        [
            len(group),
            listed(named(table.objects, group), MEMBERS_SHOWN),
            listed(named(table.properties, marked)),
        ]
        for group, marked in zip(groups, marks, strict=True)
    ]


def _figures(result: Classification, suffix: str) -> Iterator[Block]:
    if not len(result.gr_clumps):
        return
    sizes = result.gr_clumps.sum(axis=1)
    yield size_bars(
        f"clump-sizes{suffix}", "Sizes of the GR-clumps.", "objects in the clump", "clumps", sizes
    )
    if len(result.connection) <= LARGEST_DRAWN:
        order, blocks = acs.ordered_by_clump(result.gr_clumps[:, result.connected])
        names = named(result.table.objects, np.flatnonzero(result.connected)[order])
        caption = "Connections, ordered by clump. Component sets are outlined."
        values = result.connection[np.ix_(order, order)]
        yield Matrix(f"connections{suffix}", caption, names, names, values, "connection", blocks)


def _binary(result: BinaryClassification, top: int) -> Iterator[Block]:
    table, (domain, counterdomain, pairs) = result.table, result.binary
    kind = "core" if result.control.cores else "clump"
    yield Paragraph(
        f"The domain has {counted(len(domain), kind)} and the counterdomain {len(counterdomain):,}. "
        f"They form {counted(len(pairs), f'{result.control.pairing} pair')}."
    )
    rows: list[list[Cell]] = [
        [
            listed(named(table.objects, np.flatnonzero(domain[pair.domain])), MEMBERS_SHOWN),
            listed(named(table.properties, np.flatnonzero(counterdomain[pair.counterdomain])), MEMBERS_SHOWN),
            pair.observed,
            pair.expected,
            pair.density,
        ]
        for pair in pairs[:top]
    ]
    if rows:
        caption = "Pairs" + _first(len(pairs), top, "the most telling")
        yield Table(["Domain", "Counterdomain", "Observed", "Expected", "Density"], rows, caption, digits=2)
