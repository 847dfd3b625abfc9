"""A report on the terminal. Figures are sketched in characters, so matplotlib is never loaded."""

import math
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import getitem, itemgetter
from typing import TextIO

from rich.cells import cell_len, chop_cells
from rich.console import Console

from ims.report import model
from ims.report.escaping import visible

PROSE_WIDTH = 100
NARROWEST_COLUMN = 12
SKETCH_WIDTH = 40
Line = tuple[str, str]
"""Text and its style."""


def to_terminal(
    shown: model.Report | model.Block | Iterable[model.Block],
    file: TextIO | None = None,
    width: int | None = None,
) -> None:
    """Print a report or some blocks, to stdout by default. Into a pipe or a file, no table row is wrapped."""
    if isinstance(shown, model.Report):
        subtitle = [model.Paragraph(shown.subtitle)] if shown.subtitle else []
        shown = [model.Heading(shown.title, 1), *subtitle, *shown.blocks]
    stream = file or sys.stdout
    console = Console(file=stream)
    width = width or (console.width if console.is_terminal else sys.maxsize)
    for position, block in enumerate([shown] if isinstance(shown, model.Block) else shown):
        stream.write("\n" * (position > 0))
        for text, style in _lines(block, width):
            if style and console.is_terminal:
                console.out(visible(text), style=style, highlight=False)
            else:
                stream.write(visible(text) + "\n")


def _lines(block: model.Block, width: int) -> Iterator[Line]:
    def prose(text: model.Text, style: str = "", first: str = "", rest: str = "") -> Iterator[Line]:
        room = max(min(width, PROSE_WIDTH) - len(first), 1)
        for number, line in enumerate(_wrapped("".join(model.spans(text)), room)):
            yield (rest if number else first) + line, style

    if isinstance(block, model.Table | model.Figure) and block.caption:
        yield from prose(block.caption, "italic")
    match block:
        case model.Heading():
            yield from prose(block.text, "bold underline" if block.level == 1 else "bold")
        case model.Paragraph():
            yield from prose(block.text)
        case model.Note():
            yield from prose(block.text, "", "│ ", "│ ")
        case model.Items():
            for item in block.items:
                yield from prose(item, "", "• ", "  ")
        case model.Folded():
            yield from prose(f"{block.summary} (listed in the written report)", "dim")
        case model.Code():
            yield from (("  " + line, "") for line in block.text.split("\n"))
        case model.Table():
            yield from _table(block, width)
        case model.Bars():
            yield from _table(_bars(block), width)
        case model.Lines():
            yield from ((_sparkline(series), "") for series in block.series)
        case model.Dendrogram():
            yield from ((line, "") for line in _branches(block.root, "", ""))
        case model.Matrix():
            yield f"({len(block.rows)} × {len(block.columns)} cells, drawn in the HTML report)", "dim"


def _wrapped(text: str, width: int) -> list[str]:
    lines = []
    for line in text.split("\n"):
        if cell_len(line) <= width:
            lines.append(line)
        else:  # textwrap counts characters, and some are two cells wide.
            for part in textwrap.wrap(line, width, break_on_hyphens=False):
                lines += chop_cells(part, width)
    return lines


def _table(table: model.Table, width: int) -> Iterator[Line]:
    """Laid out here, since rich takes seconds over the thousands of rows that a query can give."""
    rows = [table.columns, *table.spelled()]
    numeric = table.numeric()
    # Cells recur down a long column, so each different one is measured and laid out once.
    columns = [
        {cell: visible(cell).replace("\t", " ") for cell in set(map(itemgetter(at), rows))}
        for at in range(len(numeric))
    ]
    widths = [max(1, *map(cell_len, "\n".join(column.values()).split("\n"))) for column in columns]
    most = min(max(widths, default=0), width)
    while most > NARROWEST_COLUMN and sum(min(w, most) + 2 for w in widths) - 2 > width:
        most -= 1
    widths = [w if right else min(w, most) for w, right in zip(widths, numeric, strict=True)]
    wrapped = [
        {cell: _wrapped(text, w) for cell, text in column.items()}
        for column, w in zip(columns, widths, strict=True)
    ]
    padded = lru_cache(2**16)(_padded)
    for number, row in enumerate(rows):
        for parts in zip_longest(*map(getitem, wrapped, row), fillvalue=""):
            yield "  ".join(map(padded, parts, widths, numeric)).rstrip(), "" if number else "bold"
        if not number:
            yield "  ".join("─" * w for w in widths), "dim"


def _padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def _bars(figure: model.Bars) -> model.Table:
    scale = SKETCH_WIDTH / (max(map(abs, figure.values), default=0) or 1)
    labels: Sequence[model.Cell] = figure.labels
    rows: list[list[model.Cell]] = [
        [label, value, "█" * math.ceil(abs(value) * scale - 1e-9)]
        for label, value in zip(labels, figure.values, strict=True)
    ]
    return model.Table([figure.x_label, figure.y_label, ""], rows)


def _sparkline(series: model.Series) -> str:
    values = [y for y in series.y if y is not None and math.isfinite(y)]
    if not values:
        return series.label
    low, span = min(values), max(values) - min(values) or 1
    count = min(len(values), SKETCH_WIDTH)
    sample = [values[i * (len(values) - 1) // max(count - 1, 1)] for i in range(count)]
    marks = "".join("▁▂▃▄▅▆▇█"[round(7 * (y - low) / span)] for y in sample)
    return f"{series.label}  {values[0]:g} {marks} {values[-1]:g}".strip()


def _branches(branch: model.Branch, lead: str, indent: str) -> Iterator[str]:
    yield lead + (branch.label or "┐")
    for position, child in enumerate(branch.children, 1):
        last = position == len(branch.children)
        yield from _branches(child, indent + ("└─" if last else "├─"), indent + ("  " if last else "│ "))
