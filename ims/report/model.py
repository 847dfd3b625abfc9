"""What a report is made of. Every string in it is plain text: no renderer reads markup."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from operator import itemgetter
from typing import Any, NamedTuple


class Mono(str):
    """A name, a rule or a command, set in a fixed-width face."""


Text = str | tuple[str, ...]
"""A string, or a run of strings of which some are `Mono`."""
Cell = str | int | float | None


@dataclass(frozen=True)
class Heading:
    """Level 2 opens a section and level 3 a part of one. Level 1 is the report's title."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    """Running text."""

    text: Text


@dataclass(frozen=True)
class Note:
    """A paragraph that the reader must not miss."""

    text: Text


@dataclass(frozen=True)
class Items:
    """A bulleted list."""

    items: Sequence[Text]


@dataclass(frozen=True)
class Code:
    """Lines kept as they are: a formula, rules or a tree."""

    text: str


@dataclass(frozen=True)
class Table:
    """A column of numbers is set to the right, and None is an empty cell."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    digits: int | None = 3
    """The decimal places of a float. With None, numbers are spelled in full and without separators."""

    def spelled(self) -> list[list[str]]:
        """Every cell as text."""
        return [[cell if type(cell) is str else self._spelled(cell) for cell in row] for row in self.rows]

    def numeric(self) -> list[bool]:
        """For each column, whether it holds only numbers, spelled or not."""
        found = (set(map(itemgetter(i), self.rows)) - {None, ""} for i in range(len(self.columns)))
        return [bool(cells) and all(map(_is_number, cells)) for cells in found]

    def _spelled(self, cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        if self.digits is None or isinstance(cell, bool) or not isinstance(cell, Real):
            return str(cell)
        return f"{cell:,}" if isinstance(cell, Integral) else f"{cell:z,.{self.digits}f}"


class Series(NamedTuple):
    """One curve."""

    label: str
    x: Sequence[float]
    y: Sequence[float]


@dataclass(frozen=True)
class Figure:
    """What every figure has."""

    name: str
    """The stem of its SVG file, which no other figure of the report may share."""
    caption: str

    @property
    def file_name(self) -> str:
        """A name that cannot lead out of the report's folder."""
        return re.sub(r"[^\w-]", "-", self.name) + ".svg"


@dataclass(frozen=True)
class Lines(Figure):
    """Curves on common axes."""

    x_label: str
    y_label: str
    series: Sequence[Series]
    steps: bool = False


@dataclass(frozen=True)
class Bars(Figure):
    """Bars over whole numbers, which are placed on an axis, or over names."""

    x_label: str
    y_label: str
    labels: Sequence[int] | Sequence[str]
    values: Sequence[float]


@dataclass(frozen=True, eq=False)
class Matrix(Figure):
    """A grid of shaded cells."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Any
    value_label: str = ""
    blocks: Sequence[int] = ()
    """The sizes of the squares to outline, one after another down the diagonal."""


class Branch(NamedTuple):
    """A node of a dendrogram."""

    label: str
    children: Sequence[Branch] = ()


@dataclass(frozen=True)
class Dendrogram(Figure):
    """A tree drawn from left to right, a leaf to a line."""

    root: Branch


@dataclass(frozen=True)
class Diagram(Dendrogram):
    """A sentence's tree, drawn from the top down with its leaves on one line."""


@dataclass(frozen=True)
class Folded:
    """Detail that a page shows only when it is opened, and a terminal leaves out."""

    summary: str
    blocks: Sequence[Paragraph | Items | Code | Table]


Block = Heading | Paragraph | Note | Items | Code | Table | Figure | Folded


@dataclass(frozen=True)
class Report:
    """A titled run of blocks."""

    title: str
    blocks: Sequence[Block]
    subtitle: str = ""

    @property
    def figures(self) -> list[Figure]:
        """Its figures, in order."""
        return [block for block in self.blocks if isinstance(block, Figure)]


_NUMBER = re.compile(r"[-+−]?\d[\d,]*([.–]\d+)?%?")


def _is_number(cell: Cell) -> bool:
    return bool(_NUMBER.fullmatch(cell)) if isinstance(cell, str) else isinstance(cell, Real)


def spans(text: Text) -> tuple[str, ...]:
    """The strings of a text."""
    return (text,) if isinstance(text, str) else text
