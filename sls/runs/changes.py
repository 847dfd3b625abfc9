"""The changes of a run, as its report has them: structure first, and the rest folded."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ims.records import Change
from ims.report.model import Block, Cell, Code, Folded, Heading, Items, Mono, Paragraph, Table, Text
from ims.report.wording import counted
from lrs.trees.drawing import to_text
from lrs.trees.spans import marked
from sls.runs.account import FEW_WORDS, gain_of, is_of_words, members_of, stage_name
from sls.runs.examples import Shown
from sls.runs.history import Stage

MOST_CASES = 25
"""The changes of a step that are set out in full. The others are rows of a table."""
MOST_REFUSALS = 100

Showing = Callable[[Stage, Change], Sequence[Shown]]


def change_sections(stages: Sequence[Stage], showing: Showing) -> Iterator[Block]:
    """The examples of structural changes are marked, and their phrases drawn."""
    structure = [
        (stage, _best({n: c for n, c in stage.kept.items() if not is_of_words(c)})) for stage in stages
    ]
    if any(own for _, own in structure):
        yield Heading("Changes")
    for stage, own in structure:
        if own:
            yield Heading(f"{stage_name(stage)}: {counted(len(own), 'change')}", 3)
            for number, change in own[:MOST_CASES]:
                yield from _case_for(number, change, showing(stage, change))
            if rest := own[MOST_CASES:]:
                rows = [
                    _row(n, change, next((each.text for each in showing(stage, change)), ""))
                    for n, change in rest
                ]
                yield from _folded(f"{len(rest):,} more, which saved less", [_table(rows, "example")])
    if examined := [stage for stage in stages if stage.accounts]:
        yield Heading("What each operation examined")
        for stage in examined:
            yield Heading(stage_name(stage), 3)
            yield Items([f"{name.capitalize()}: {text}" for name, text in (stage.accounts or {}).items()])
    words = [(stage, _best({n: c for n, c in stage.kept.items() if is_of_words(c)})) for stage in stages]
    yield from [Heading("Words")] if any(own for _, own in words) else []
    for stage, own in words:
        if own:
            rows = [_row(number, change, _with_word_marked(change)) for number, change in own]
            yield from _folded(
                f"{stage_name(stage)}: {counted(len(own), 'change')} to words", [_table(rows, "example")]
            )
    refused = [(stage, _best({n: c for n, c in stage.changes.items() if not c.kept})) for stage in stages]
    yield from [Heading("Not made")] if any(own for _, own in refused) else []
    for stage, own in refused:
        if own:
            blocks: list[Table | Paragraph] = [
                _table([_row(n, c, c.reason) for n, c in own[:MOST_REFUSALS]], "why not")
            ]
            if len(own) > MOST_REFUSALS:
                blocks.append(Paragraph(("The less promising ones are in the view ", Mono("requests"), ".")))
            yield from _folded(f"{stage_name(stage)}: {len(own):,} refused or offered", blocks)


def _best(changes: Mapping[int, Change]) -> list[tuple[int, Change]]:
    return sorted(changes.items(), key=lambda item: -item[1].gain)


def _case_for(number: int, change: Change, examples: Sequence[Shown]) -> Iterator[Block]:
    facts: list[Text] = [f"Kept, as {change.reason}: {gain_of(change)}."]
    if change.clump:
        facts.append((f"Clump of {len(change.clump):,}: ", Mono(members_of(change.clump))))
    facts += [*(f"For example: {each.text}" for each in examples), ("Key: ", Mono(change.key))]
    source = f", from {change.source}" if change.source else ""
    yield Paragraph(f"Request {number}, {change.operation}{source}: {change.summary.rstrip('.')}.")
    yield Items(facts)
    yield from [Code(to_text(each.tree)) for each in examples if each.tree][:1]


def _row(number: int, change: Change, remark: str) -> list[Cell]:
    return [number, change.summary, change.gain, remark, Mono(change.key)]


def _table(rows: Sequence[Sequence[Cell]], remark: str) -> Table:
    return Table(["request", "change", "bits saved", remark, "key"], rows, digits=1)


def _with_word_marked(change: Change) -> str:
    word = change.key.removeprefix("list ").rpartition(' "')[2].removesuffix('"').casefold()
    tokens = change.examples[0].split(" ") if change.examples else []
    at = next((at for at, token in enumerate(tokens) if token.casefold() == word), None)
    return " ".join(tokens) if at is None else marked(tokens, at, at + 1)


def _folded(summary: str, blocks: Sequence[Table | Paragraph]) -> Sequence[Block]:
    """A short table is not worth a click."""
    table = blocks[0]
    is_short = isinstance(table, Table) and len(table.rows) <= FEW_WORDS
    return [Paragraph(f"{summary}."), *blocks] if is_short else [Folded(summary, blocks)]
