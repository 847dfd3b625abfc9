"""What the terminal and the report say of a run."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ims.records import Change, Entry, Group
from ims.report.model import Block, Cell, Heading, Items, Lines, Mono, Paragraph, Series, Table, Text
from sls.runs.history import History, Stage, plain_number

FEW_WORDS = 10
"""More changes to words than this are summed up."""
MOST_CLUMPS = 100
MOST_MEMBERS = 20

_OF_WORDS = re.compile(r'list .*|(?:add|drop) \S+ -> "(?:[^"\\]|\\.)*"i?')
_COLUMNS = (
    "cycle",
    "version",
    "coverage",
    "no\nguesses",
    "shuffled",
    "bits per\nword",
    "entropy",
    "classes",
    "rules",
    "kept",
)


def title_of(history: History) -> str:
    """A run's name."""
    return f"Run {history.run.number}: {history.run.command} {history.run.name}".strip()


def progress_line(stage: Stage) -> str:
    """How a version stands, in one line."""
    entry, figures = stage.entry, stage.entry.figures
    prefix, where = ("", "held out") if _has_held_out([entry]) else ("training_", "in training")
    name = f"Cycle {entry.cycle}" if entry.cause == "cycle" else "Start"
    bits = _figure(entry, prefix + "bits_per_word")
    cost = "" if bits is None else f" and {bits:.3f} bits per word"
    kept = f"; {len(stage.kept)} of {len(stage.changes)} changes kept" if entry.cause == "cycle" else ""
    shuffled = _figure(entry, "shuffled_coverage")
    mixed = "" if shuffled is None else f" ({shuffled:.1%} shuffled)"
    return f"{name}: coverage {figures[prefix + 'coverage']:.1%}{mixed}{cost} {where}{kept}."


def operation_lists(history: History) -> Iterator[Block]:
    """For each operation, its account of the last cycle in which it examined anything."""
    last: dict[str, str] = {}
    for entry, _, accounts in history.stages:
        for name, text in (accounts or {}).items():
            if name not in last or not text.startswith("Examined nothing"):
                last[name] = f"{name.capitalize()}, cycle {entry.cycle}: {text[0].lower()}{text[1:]}"
    if last:
        yield Heading("Operations", 3)
        yield Items(list(last.values()))


def ending_line(entry: Entry) -> str:
    """How a run ended at a step, if it did."""
    if not entry.ending:
        return ""
    reason = f": {entry.reason}" if entry.reason else ""
    return f"The {'grammar' if entry.stable else 'run'} is {entry.ending}{reason}."


def figures_table(history: History, versions: bool = True) -> Table:
    """A row for each step."""
    entries = [stage.entry for stage in history.stages]
    if not any(entry.version for entry in entries):
        names = _figure_names(entries)
        if len(entries) == 1:
            return Table(["figure", "value"], [[_spaced(name), _figure(entries[0], name)] for name in names])
        rows = [[entry.cycle, *(_figure(entry, name) for name in names)] for entry in entries]
        return Table(["cycle", *map(_spaced, names)], [_alike(row, rows) for row in rows])
    prefix = "" if _has_held_out(entries) else "training_"
    table: list[list[Cell]] = [list(_COLUMNS)]
    for stage in history.stages:
        entry = stage.entry
        names = [prefix + "coverage", prefix + "coverage_without_guesses", "shuffled_coverage"]
        shares = (_figure(entry, name) for name in names)
        bits = (_figure(entry, name) for name in (prefix + "bits_per_word", "entropy"))
        table.append(
            [
                entry.cycle,
                entry.version,
                *(None if share is None else f"{share:.1%}" for share in shares),
                *(None if value is None else float(value) for value in bits),
                _figure(entry, "classes"),
                _figure(entry, "rules"),
                _what(stage),
            ]
        )
    hidden = {1} if not versions else set()
    hidden |= {4} if all(row[4] is None for row in table[1:]) else set()
    head, *body = ([cell for at, cell in enumerate(row) if at not in hidden] for row in table)
    where = "the training text, as none is held out" if prefix else "held-out text"
    return Table(
        list(map(str, head)),
        body,
        f"Coverage and bits per word are measured on {where}. {ending_line(entries[-1])}".strip(),
    )


def change_lists(history: History, refused: bool = False, most: int | None = None) -> Iterator[Block]:
    """Each change of structure in plain words, or only so many of each step's best; and then the words."""
    for stage in history.stages:
        if changes := stage.changes if refused else stage.kept:
            words = [change for change in changes.values() if is_of_words(change)]
            words = words if len(words) > FEW_WORDS else []
            others = [number for number, change in changes.items() if not (words and is_of_words(change))]
            best = sorted(others, key=lambda number: -changes[number].gain)[:most]
            yield Heading(stage_name(stage), 3)
            yield from [Items([_change_item(changes[number]) for number in sorted(best)])] if best else []
            if rest := len(others) - len(best):
                yield Paragraph(f"`sls log` lists these and {rest:,} more.")
            if words:
                sample = sorted(words, key=lambda change: -change.gain)[:FEW_WORDS]
                keys = ", ".join(change.key.removeprefix("list ") for change in sample)
                yield Paragraph(f"{len(words):,} changes to words, which `sls report --out` lists: {keys}, …")


def is_of_words(change: Change) -> bool:
    """Whether it only lists a word, or takes one off."""
    return bool(_OF_WORDS.fullmatch(change.key))


def stage_name(stage: Stage) -> str:
    """What its changes are headed by."""
    names = {"lexicon": "The words given", "accept": "Accepted"}
    return names.get(stage.entry.cause, f"Cycle {stage.entry.cycle}")


def curves(history: History) -> Iterator[Lines]:
    """A figure for each measure, cycle by cycle."""
    entries = [stage.entry for stage in history.stages]
    if any(entry.version for entry in entries):
        charts = {
            "bits_per_word": {"held out": "bits_per_word", "training": "training_bits_per_word"},
            "coverage": {
                "held out": "coverage",
                "held out, no guesses": "coverage_without_guesses",
                "training": "training_coverage",
                "held out, shuffled": "shuffled_coverage",
            },
        } | {name: {name: name} for name in ("entropy", "classes", "rules")}
    else:
        charts = {name: {_spaced(name): name} for name in _figure_names(entries)}
    for title, lines in charts.items():
        series = []
        for label, name in lines.items():
            points = [
                (entry.cycle, value) for entry in entries if (value := _figure(entry, name)) is not None
            ]
            if len(points) > 1:
                series.append(Series(label, *zip(*points, strict=True)))
        if series:
            yield Lines(
                f"curve-{title}", f"{_spaced(title).capitalize()}, by cycle.", "cycle", _spaced(title), series
            )


def clump_tables(groups: Sequence[Group]) -> Iterator[Table]:
    """The clumps of each kind, leaving the rest of a long list to the `clumps` view."""
    for (relation, kind), count in Counter(group[:2] for group in groups).items():
        chosen = [group for group in groups if group[:2] == (relation, kind)]
        if count > MOST_CLUMPS:
            chosen = sorted(chosen, key=lambda group: -len(group.members))[:MOST_CLUMPS]
        rows: list[list[Cell]] = [
            [Mono(group.name or number), len(group.members), Mono(members_of(group.members))]
            for number, group in enumerate(chosen, 1)
        ]
        cut = f", of which these are the {MOST_CLUMPS} largest" if count > MOST_CLUMPS else ""
        yield Table(["clump", "size", "members"], rows, f"{relation.capitalize()}, {kind}: {count:,}{cut}.")


def periods_table(history: History) -> Block:
    """The text of each period."""
    if not history.periods:
        return Paragraph("The run records no text.")
    rows: list[list[Cell]] = [[period.number, Mono(period.name), *period.size] for period in history.periods]
    return Table(["period", "text", "sentences", "words"], rows)


def _change_item(change: Change) -> Text:
    verdict = gain_of(change) if change.kept else f"refused, as {change.reason}"
    example = [f"\nFor example: {text}" for text in change.examples[:1]]
    return (f"{change.summary.rstrip('.')} ({verdict})", *example, "\nKey: ", Mono(change.key))


def gain_of(change: Change) -> str:
    return f"{abs(change.gain):,.1f} bits {'lost' if change.gain < 0 else 'saved'}"


def _what(stage: Stage) -> str:
    entry = stage.entry
    if entry.cause == "cycle":
        return f"{len(stage.kept)} of {len(stage.changes)}"
    if entry.cause == "undo":
        return f"undo to {entry.restored}"
    return "new text" if entry.cause == "text" else entry.cause


def _has_held_out(entries: Sequence[Entry]) -> bool:
    return any(entry.figures.get("held_out_sentences") for entry in entries)


def _figure(entry: Entry, name: str) -> int | float | None:
    return plain_number(entry.figures.get(name, math.nan))


def _figure_names(entries: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(name for entry in entries for name in entry.figures))


def _alike(row: Sequence[float | None], rows: Sequence[Sequence[float | None]]) -> list[Cell]:
    """A whole number in a column of fractions gets its decimal places."""
    fractional = (any(isinstance(cell, float) for cell in column) for column in zip(*rows, strict=True))
    return [
        float(cell) if is_float and cell is not None else cell
        for cell, is_float in zip(row, fractional, strict=True)
    ]


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def members_of(members: Sequence[str]) -> str:
    return ", ".join(members[:MOST_MEMBERS]) + ", …" * (len(members) > MOST_MEMBERS)
