"""The experiment's report, which follows §8.2 step by step."""

from collections.abc import Iterable, Iterator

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
    Series,
    Table,
)
from ims.report.wording import counted, listed, named, size_bars, spanned
from sls.experiment.comparison import comparison
from sls.experiment.data_base import DataBase
from sls.experiment.density import Density, warning
from sls.experiment.phases import Phases
from sls.settings.experiment import ExperimentSettings

TITLE = "An experiment in class identification"
FIGURES = ("diagram", "graph-1", "graph-2", "graph-3", "connections", "diagram-after")
STRINGS_SHOWN = 6
LONGEST_STRING = 60
PAIRS_SHOWN = 8
CLASSES_NAMED = 12


def first_part(
    data: DataBase,
    found: Phases,
    density: Density | None,
    grammar: Iterable[Block],
    settings: ExperimentSettings,
) -> list[Block]:
    """§8.2, after a section on the grammar if there is one."""
    return [
        *(warning(found, density) if density else []),
        Paragraph(
            "Where analysis recognises one string both as an A and as a B, the two classes coincide. Classes "
            "that cannot be told apart by their coincidences may be one class under two names. Pendergraft "
            "and Dale, of the Linguistics Research Center at Texas, looked for such classes in “Automatic "
            "Linguistic Classification” (ACL Anthology C65-1006). Their three phases are repeated here with "
            "no correction."
        ),
        Heading("Beside the paper"),
        *comparison(found),
        *grammar,
        *_phase_one(data, found, settings),
        *_phase_two(found),
        *_phase_three(found, settings),
    ]


def summary(found: Phases, density: Density | None) -> list[Block]:
    """What the terminal shows of it."""
    blocks = [Heading(TITLE, 1), *(warning(found, density) if density else []), *comparison(found, False)]
    rows: list[list[Cell]] = [
        [number, len(clump), listed(named(found.kept, clump), 5)]
        for number, clump in enumerate(found.k_clumps, 1)
        if len(clump) > 1
    ]
    return blocks + [Table(["K-clump", "Size", "Classes"], rows, "K-clumps of two or more classes")] * bool(
        rows
    )


def _classes(count: int) -> str:
    return counted(count, "class", "classes")


def _names(found: Phases, clump: tuple[int, ...]) -> Mono:
    return Mono(listed(named(found.kept, clump)))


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
        origin += " Only each string's narrowest classes are kept." * (settings.classes == "narrowest")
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


def _phase_two(found: Phases) -> Iterator[Block]:
    yield Heading("Phase 2: GR-clumps")
    yield Paragraph(
        "A set A is a GR-clump if no member is more strongly connected to the outside than to A, and every "
        "other class is. It is then a local minimum of F(A). A class's connection to itself counts as zero."
    )
    yield Code("b(x,A) = C(x,A) − C(x,Ā)\nF(A)   = A×Ā / (A×A + Ā×Ā)")
    yield Paragraph(
        "Each class in turn is the pivot, and with all that it connects to makes the first split. Classes "
        "are then moved one at a time by the sign of their bias, in the order in which they were found, "
        "until none moves. The paper only names its “pivot variable method”, so this is our reading."
    )
    clumps, outcomes = found.search
    empty, universe = found.search.trivial
    text = (
        f"Of {counted(len(outcomes), 'pivot')}, {universe:,} ended in the universe and {empty:,} in the "
        f"empty set. That leaves {counted(len(clumps), 'distinct GR-clump')}."
    )
    cohesion = acs.cohesion(found.reduced.connection, clumps).round(9).tolist()
    if len(clumps) > 1 and clumps.sum(axis=0).max() == 1:
        text += " No two of these overlap, whereas the paper's were “highly overlapping”."
    if cohesion and not any(cohesion):
        text += " None has any connection to the outside, so the search had no cut to choose."
    if orders := found.other_orders:
        text += f" {counted(len(orders), 'random scan order')} gave {spanned(orders)}."
    yield Paragraph(text)
    if not len(clumps):
        yield Paragraph("So there is no Graph 2, of their sizes.")
    else:
        caption = "Graph 2: Size of GR-clumps."
        yield size_bars("graph-2", caption, "classes in the clump", "GR-clumps", clumps.sum(axis=1))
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
        caption = "The GR-clumps."
        if clumps.sum(axis=1).max() > CLASSES_NAMED:
            caption += " A large one is given by the numbers of the K-clumps that it holds."
        yield Table(["GR-clump", "Size", "Pivots", "F(A)", "Classes"], rows, caption, 4)


def _made_of(found: Phases, clump: tuple[int, ...]) -> str:
    inside = set(clump)
    whole = {number: part for number, part in enumerate(found.k_clumps, 1) if inside.issuperset(part)}
    if len(clump) <= CLASSES_NAMED or inside != {kind for part in whole.values() for kind in part}:
        return _names(found, clump)
    return f"K-clump{'s' * (len(whole) > 1)} {listed(list(map(str, whole)))}"


def _phase_three(found: Phases, settings: ExperimentSettings) -> Iterator[Block]:
    yield Heading("Phase 3: K-clumps")
    yield Paragraph("Classes are now compared by the GR-clumps that they are in, where l counts clumps.")
    yield Code("f(i,j) = l(i,j) / (l(i) + l(j) − l(i,j))")
    yield Paragraph(
        "A K-clump is a maximal set in which every pair reaches the threshold. At 1 the K-clumps are the "
        "component sets: the classes of each are in just the same GR-clumps."
    )
    sizes = [len(clump) for clump in found.k_clumps]
    yield Paragraph(
        f"The threshold {settings.threshold:g} gives {counted(len(sizes), 'K-clump')}"
        + (f", {sizes.count(1):,} of them a single class." if 1 in sizes else ".")
    )
    if not sizes:
        yield Paragraph("So there is no Graph 3, of their sizes.")
    else:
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
            "and any other. Short and widely shared ones are shown, with the number of those classes."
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
    best = sorted(made, key=lambda x: (len(strings[x]) > LONGEST_STRING, -counts[x], len(strings[x])))
    examples = "; ".join(f"“{strings[string]}” ({counts[string]})" for string in best[:STRINGS_SHOWN])
    return [len(made), examples or "They meet only through other classes."]


def checking(data: DataBase) -> Iterator[Block]:
    """The last section."""
    yield Heading("Checking the work")
    yield Paragraph(
        (
            Mono("results.json"),
            " holds the incidence array, F, N and C unrounded, each pivot's outcome and every clump, so that "
            "each step can be worked again from the one before it. The inputs had these SHA-256 digests:",
        )
    )
    yield Items([(f"{role}: ", Mono(digest)) for role, digest in data.digests.items()])
