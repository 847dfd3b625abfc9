"""The second part of the report: §7's homeostat, cycle by cycle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ims.records import Change
from ims.report import Block, Cell, Heading, Mono, Paragraph, Table, Text
from ims.report.wording import counted, listed
from lrs.analysis.parser import Parser
from lrs.text.sentence import Sentence
from sls.experiment.diagram_report import drawn, specimen
from sls.experiment.homeostat import Cycle, Homeostat, Standing, Trial
from sls.runs.account import ending_line

CHANGES_SHOWN = 3
"""Of each operation, in each cycle."""
CLASSES_SHOWN = 20
PLAN = (
    (
        "Specialization",
        "Classes are split from the lowest entropy up, until one cannot be.",
        "A class's entropy is 1 if all its places take its rules alike, and 0.5 if no two share a rule. "
        "A class that takes endings is never split or merged.",
    ),
    (
        "Generation",
        "Among the rest, densely connected clumps C and D give a rule: C followed by D is an E.",
        "Dense means commoner than expected. No two classes are joined twice.",
    ),
    (
        "Identification",
        "While the connection entropy does not rise, each component set becomes one class.",
        "The entropy is that of the connections by coincidence.",
    ),
    (
        "Generalization",
        "When it rises, each K-clump does, and K sets how far that goes.",
        "A rise of d bits gives K = 2⁻ᵈ, but at least 0.5.",
    ),
)


def second_part(runs: Homeostat, sentences: Sequence[Sentence]) -> Iterator[Block]:
    """The published run, what it left, and the guarded run."""
    yield Heading("The experiments that were only planned")
    yield Paragraph(
        "The paper stops at the component sets. §7 plans a system that acts on them, and analyses its text "
        "again after each change. Here that plan is run on the same grammar and text. It gives few formulas, "
        "so the outcome is that of one reading."
    )
    yield Table(["Operation", "The paper plans", "Our reading"], PLAN, "One cycle.")
    yield Heading("The homeostat, cycle by cycle", 3)
    yield _cycles(runs.published)
    earlier = None
    for cycle in runs.published.cycles:
        yield Paragraph(_choice(cycle, earlier))
        yield from _changes(cycle)
        earlier = cycle.stage.entry.figures["entropy"]

    yield Heading("What became of the grammar", 3)
    yield Paragraph(_ending("The homeostat", runs.published))
    shown = specimen(sentences)
    if tree := Parser(runs.published.grammar).parse(shown, totals=False).tree:
        yield drawn(
            "diagram-after", "The best analysis of a sentence, by the grammar that the run left.", tree
        )

    yield Heading("Beside the guarded run", 3)
    yield Paragraph(
        (
            "By default, ",
            Mono("sls cycle"),
            " keeps a change only if it shortens the description of the grammar and the text together. "
            + _ending("It", runs.guarded),
        )
    )
    yield side_by_side(runs)
    for cycle in runs.guarded.cycles:
        made, tried = len(cycle.stage.kept), len(cycle.stage.changes)
        yield Paragraph(
            f"Guarded cycle {cycle.stage.entry.cycle} found an entropy of "
            f"{cycle.stage.entry.figures['entropy']:.2f} bits, and "
            + (f"kept {made:,} of {counted(tried, 'proposed change')}." if tried else "no change to propose.")
        )
        yield from _changes(cycle)


def side_by_side(runs: Homeostat) -> Table:
    """The grammar as given, and as each run left it."""

    def column(standing: Standing, cycles: Sequence[Cycle] = ()) -> list[Cell]:
        made = sum(len(cycle.stage.kept) for cycle in cycles)
        shares = (f"{share:.0%}" for share in (standing.coverage, standing.shuffled_coverage))
        return [len(cycles), made, standing.classes, standing.rules, *shares, standing.bits_per_word]

    labels = (
        "Cycles",
        "Changes made",
        "Classes",
        "Rules",
        "Sentences parsed",
        "… when shuffled",
        "Bits a word",
    )
    columns = [column(runs.start), *(column(run.standing, run.cycles) for run in runs[1:])]
    rows = list(zip(labels, *columns, strict=True))
    caption = "The grammar before and after each run, on the whole text."
    return Table(["Figure", "As given", "As §7 plans", "Guarded"], rows, caption, 2)


def second_summary(runs: Homeostat) -> list[Block]:
    """What the terminal shows of it."""
    return [Paragraph(_ending("§7's homeostat", runs.published)), side_by_side(runs)]


def _cycles(trial: Trial) -> Table:
    rows: list[list[Cell]] = []
    for stage, k, _ in trial.cycles:
        made, figures = Counter(change.operation for change in stage.kept.values()), stage.entry.figures
        counts = made["specialization"], made["generation"], made[_merger(k)]
        sizes = (int(figures[name]) for name in ("classes", "rules"))
        rows.append([stage.entry.cycle, figures["entropy"], k, _merger(k), *counts, *sizes])
    return Table(
        ["Cycle", "Entropy", "K", "Choice", "Splits", "New pairs", "Merges", "Classes", "Rules"],
        rows,
        "The entropy that each cycle found, in bits; what it did; and the grammar that it left.",
        2,
    )


def _merger(k: float) -> str:
    return "identification" if k == 1 else "generalization"


def _choice(cycle: Cycle, earlier: float | None) -> Text:
    stage, k, entropies = cycle
    now = stage.entry.figures["entropy"]
    if earlier is None:
        trend = f"is {now:.2f} bits, with none before it"
    else:
        verb = "has risen" if now > earlier else "has fallen" if now < earlier else "has stayed"
        trend = f"{verb} from {earlier:.2f} bits to {now:.2f}"
    text = f"Cycle {stage.entry.cycle}. The entropy {trend}. K is {k:.2f}, which means {_merger(k)}."
    keys = [change.key for change in stage.kept.values()]
    split = [name for name in entropies if any(key.startswith(f"split {name} at ") for key in keys)]
    if not split:
        return text
    return (
        f"{text} Of {counted(len(entropies), 'class', 'classes')} with several places and rules, "
        f"specialization split {len(split):,}, with entropies from {entropies[split[0]]:.2f} to "
        f"{entropies[split[-1]]:.2f}: ",
        Mono(listed(split, CLASSES_SHOWN)),
        ".",
    )


def _changes(cycle: Cycle) -> Iterator[Block]:
    """The first few changes of each operation."""
    made: dict[str, list[Change]] = {}
    for change in cycle.stage.kept.values():
        made.setdefault(change.operation, []).append(change)
    rows: list[list[Cell]] = []
    for operation, changes in made.items():
        rows += [[operation, change.summary] for change in changes[:CHANGES_SHOWN]]
        if rest := changes[CHANGES_SHOWN:]:
            rows.append([operation, f"and {len(rest):,} more"])
    if rows:
        yield Table(["Operation", "Change"], rows)


def _ending(name: str, trial: Trial) -> str:
    last = ending_line(trial.cycles[-1].stage.entry) if trial.cycles else ""
    return f"{name} ran for {counted(len(trial.cycles), 'cycle')}. {last}".strip()
