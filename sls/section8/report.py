"""The experiment's report, which follows §8.2 step by step."""

from collections.abc import Iterator

import numpy as np

import acs
from ims.report import (
    Block,
    Cell,
    Code,
    Heading,
    Items,
    Lines,
    Matrix,
    Mono,
    Paragraph,
    Report,
    Series,
    Table,
)
from sls.jobs.listing import counted, listed, size_bars
from sls.section8.comparison import comparison
from sls.section8.data_base import DataBase
from sls.section8.phases import Phases
from sls.settings.experiment import ExperimentSettings

TITLE = "An experiment in class identification"
FIGURES = ("graph-1", "graph-2", "graph-3", "connections")
STRINGS_SHOWN = 6
PAIRS_SHOWN = 8


def report(data: DataBase, found: Phases, settings: ExperimentSettings, source: str) -> Report:
    """The whole report. `source` names what was analysed."""
    blocks = [
        Paragraph(
            "Where analysis recognises one string both as an A and as a B, the two classes coincide. Classes "
            "that cannot be told apart by their coincidences may be one class under two names. Pendergraft "
            "and Dale looked for such classes in three phases, which are repeated here with no correction."
        ),
        Heading("Beside the paper"),
        *comparison(found),
        *_phase_one(data, found, settings),
        *_phase_two(found, settings),
        *_phase_three(found, settings),
        *_checking(data),
    ]
    return Report(TITLE, blocks, f"§8 of Pendergraft and Dale (1965), run on {source}")


def summary(found: Phases) -> list[Block]:
    """What the terminal shows."""
    several = [(number, clump) for number, clump in enumerate(found.k_clumps, 1) if len(clump) > 1]
    rows: list[list[Cell]] = [
        [number, len(clump), listed([found.kept[kind] for kind in clump], 8)] for number, clump in several
    ]
    clumps = [Table(["K-clump", "Size", "Classes"], rows, "K-clumps of two or more classes")] if rows else []
    return [Heading(TITLE, 1), *comparison(found, reasons=False), *clumps]


def _classes(count: int) -> str:
    return counted(count, "class", "classes")


def _names(found: Phases, clump: tuple[int, ...]) -> Mono:
    return Mono(listed([found.kept[kind] for kind in clump]))


def _phase_one(data: DataBase, found: Phases, settings: ExperimentSettings) -> Iterator[Block]:
    table, ours = found.table, found.figures
    yield Heading("Phase 1: the connection matrix")
    yield Heading("The data base", 3)
    strings = counted(len(table.properties), "distinct string" if settings.strings == "types" else "string")
    if data.size:
        origin = (
            f"{counted(data.size.sentences, 'sentence')} of {counted(data.size.words, 'word')}, punctuation "
            f"included, were analysed in every way that the grammar allows. This gave {strings} a class, "
            "whether or not they were part of a full parse."
        )
        origin += f" Skipped as too long: {counted(data.skipped, 'sentence')}." if data.skipped else ""
    else:
        origin = f"The incidence array was given as a table of {strings}."
    yield Paragraph(
        f"{origin} The array has a 1 where string i was in class j: {table.values.nnz:,} in all. "
        f"It shows {_classes(len(table.objects))}, and Graph 1 shows the rate at which they were found."
    )
    count, end = len(data.found_at), data.size.words if data.size else len(table.properties)
    curve = Series("classes", [0, *data.found_at, end], [*range(count + 1), count])
    unit = "words read" if data.size else "strings read"
    yield Lines("graph-1", "Graph 1: Build-up of classes.", unit, "classes found", [curve], steps=True)
    yield Heading("Frequency and reduction", 3)
    yield Paragraph(
        "The frequency matrix F counts the strings that each two classes share. A class that shares none "
        f"is deleted. That removes {len(found.dropped):,} and leaves {_classes(len(found.kept))}."
    )
    if found.dropped:
        yield Paragraph(("Deleted: ", Mono(listed(found.dropped)), "."))
    yield Heading("Normalisation and connection", 3)
    yield Paragraph("Each column of F is divided by its diagonal, and the rows of the result are compared.")
    yield Code("n(i,j) = f(i,j) / f(j,j)\nc(i,j) = Σₖ min(n(i,k), n(j,k))")
    yield Paragraph(
        f"In the {len(found.kept)} × {len(found.kept)} matrix there are {ours['entries']:,} non-zero "
        f"entries, a density of {ours['density']:.1%}. The values reach {ours['maximum']:.5f}."
    )
    if found.kept:
        yield _strongest(found)


def _strongest(found: Phases) -> Table:
    kept, _, connection = found.reduced
    frequency = found.frequency[np.ix_(kept, kept)].astype(np.int64).tolist()
    firsts, seconds = np.nonzero(np.triu(connection, 1))
    best = np.argsort(-connection[firsts, seconds], kind="stable")[:PAIRS_SHOWN]
    rows: list[list[Cell]] = [
        [
            Mono(found.kept[i]),
            Mono(found.kept[j]),
            frequency[i][i],
            frequency[j][j],
            frequency[i][j],
            connection[i, j],
        ]
        for i, j in zip(firsts[best], seconds[best], strict=True)
    ]
    return Table(["i", "j", "f(i,i)", "f(j,j)", "f(i,j)", "c(i,j)"], rows, "The strongest connections.", 5)


def _phase_two(found: Phases, settings: ExperimentSettings) -> Iterator[Block]:
    clumps, outcomes = found.search
    empty, universe = found.search.trivial
    yield Heading("Phase 2: GR-clumps")
    yield Paragraph(
        "A set A is a GR-clump if no member is more strongly connected to the outside than to A, and every "
        "other class is. It is then a local minimum of F(A). A class's connection to itself counts as zero."
    )
    yield Code("b(x,A) = C(x,A) − C(x,Ā)\nF(A)   = A×Ā / (A×A + Ā×Ā)")
    orders = found.other_orders
    yield Paragraph(
        "Each class in turn is the pivot, and with all that it connects to makes the first split. Classes "
        "are then moved one at a time by the sign of their bias, in the order in which they were found, "
        f"until none moves. Of {counted(len(outcomes), 'pivot')}, {universe:,} ended in the universe and "
        f"{empty:,} in the empty set. The rest located {counted(len(clumps), 'GR-clump')}."
        + (
            f" {counted(settings.orders, 'random order')} gave from {min(orders)} to {max(orders)}."
            if orders
            else ""
        )
    )
    yield size_bars(
        "graph-2", "Graph 2: Size of GR-clumps.", "classes in the clump", "GR-clumps", clumps.sum(axis=1)
    )
    if len(clumps):
        cohesion = acs.cohesion(found.reduced.connection, clumps).round(9).tolist()
        rows: list[list[Cell]] = [
            [
                number + 1,
                len(clump),
                int((outcomes == number).sum()),
                cohesion[number],
                _made_of(found, clump),
            ]
            for number, clump in enumerate(acs.members(clumps))
        ]
        caption = (
            "The GR-clumps. A large one is given by the numbers of the K-clumps (Phase 3) that it holds."
        )
        yield Table(["GR-clump", "Size", "Pivots", "F(A)", "Classes"], rows, caption, 4)


def _made_of(found: Phases, clump: tuple[int, ...]) -> str:
    inside = set(clump)
    whole = {number: part for number, part in enumerate(found.k_clumps, 1) if inside.issuperset(part)}
    if len(clump) <= 12 or inside != {kind for part in whole.values() for kind in part}:
        return _names(found, clump)
    return f"K-clump{'s' * (len(whole) > 1)} {listed(list(map(str, whole)))}"


def _phase_three(found: Phases, settings: ExperimentSettings) -> Iterator[Block]:
    sizes = [len(clump) for clump in found.k_clumps]
    yield Heading("Phase 3: K-clumps")
    yield Paragraph("Classes are now compared by the GR-clumps that they are in, where l counts clumps.")
    yield Code("f(i,j) = l(i,j) / (l(i) + l(j) − l(i,j))")
    meaning = "are the component sets: the classes of each are in just the same GR-clumps"
    yield Paragraph(
        f"A K-clump is a maximal set in which every pair reaches the threshold. At {settings.threshold:g} "
        f"they {meaning if settings.threshold == 1 else 'may overlap'}. That gives "
        f"{counted(len(sizes), 'K-clump')}, {sizes.count(1):,} of them a single class."
    )
    weighted = (size for size in sizes for _ in range(size))
    caption = "Graph 3: Size of K-clumps. As in the paper, the bars count classes."
    yield size_bars("graph-3", caption, "classes in the K-clump", "classes", weighted)
    if found.kept:
        order, blocks = acs.ordered_by_clump(found.search.clumps)
        names = [found.kept[kind] for kind in order]
        caption = "The connection matrix, ordered by clump. Component sets of two or more are outlined."
        values = found.reduced.connection[np.ix_(order, order)]
        yield Matrix("connections", caption, names, names, values, "c(i,j)", blocks)
    if sizes:
        yield Heading("The component sets" if settings.threshold == 1 else "The K-clumps", 3)
        rows: list[list[Cell]] = [
            [number, _names(found, clump), *_strings(found, clump)]
            for number, clump in enumerate(found.k_clumps, 1)
        ]
        caption = (
            "Each with the strings that made it: those in two or more of its classes, or in its one class "
            "and any other. The most widely shared are shown, with the number of those classes."
        )
        yield Table(["K-clump", "Classes", "Strings", "For example"], rows, caption)
    if found.unplaced:
        lead = "These classes are in no GR-clump, so their value is 0/0 and they join no K-clump: "
        yield Paragraph((lead, Mono(listed(found.unplaced)), "."))


def _strings(found: Phases, clump: tuple[int, ...]) -> list[Cell]:
    values, strings = found.table.values, found.table.properties
    shared = values[found.reduced.kept[list(clump)]].sum(axis=0)
    if len(clump) == 1:
        shared *= values.sum(axis=0)
    made = np.flatnonzero(shared > 1).tolist()
    counts = shared.astype(np.int64).tolist()
    best = sorted(made, key=lambda string: (-counts[string], len(strings[string])))[:STRINGS_SHOWN]
    examples = "; ".join(f"“{strings[string]}” ({counts[string]})" for string in best)
    return [len(made), examples or "They meet only through other classes."]


def _checking(data: DataBase) -> Iterator[Block]:
    yield Heading("Checking the work")
    yield Paragraph(
        (
            Mono("results.json"),
            " holds the incidence array, F, N and C unrounded, each pivot's outcome and every clump, so that "
            "each step can be worked again from the one before it. The inputs had these SHA-256 digests:",
        )
    )
    yield Items([(f"{role}: ", Mono(digest)) for role, digest in data.digests.items()])
