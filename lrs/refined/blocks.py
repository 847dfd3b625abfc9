"""The rules of a refined grammar, in blocks.

A *skeleton* is a rule as trees show it, `NP → DT NN`. Its *block* holds the rules among subclasses that look
like it: a row for each pair of children that occurs, and in the row a number for every subclass of NP.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Symbol
from lrs.native.arrays import Integers, run_starts
from lrs.native.vectors import SINGLES

Values = NDArray[np.float32]
Reals = NDArray[np.float64]
ABSENT = -1


class Skeleton(NamedTuple):
    """A rule among labels, with at most two of them on its right side."""

    left: str
    right: tuple[Symbol, ...]


class Cells(NamedTuple):
    """Rules one by one: a skeleton, and the subclass at each of its three labels (0 where it has none)."""

    skeleton: Integers
    parent: Integers
    left: Integers
    right: Integers
    values: NDArray[np.floating]

    def subclass(self, place: int) -> Integers:
        """That of the parent (0), or of a child (1, 2)."""
        return (self.parent, self.left, self.right)[place]

    def at(self, chosen: NDArray) -> "Cells":
        """Some of the cells, by index or by mask."""
        return Cells(*(column[chosen] for column in self))


class Blocks(NamedTuple):
    """Where each rule's number lies in a flat array, whether of probabilities or of counts."""

    sizes: Integers
    """How many subclasses each label has."""
    labels: Integers
    """Skeleton × 3: the labels of the parent and the two children."""
    widths: Integers
    """The length of each block's rows: its parent's size, rounded up to whole lanes."""
    first_row: Integers
    first_value: Integers
    left: NDArray[np.uint32]
    """For each row, the subclass of the first child."""
    right: NDArray[np.uint32]

    @property
    def row_skeletons(self) -> Integers:
        """The skeleton of each row."""
        return np.repeat(np.arange(len(self.widths)), np.diff(self.first_row))

    @property
    def row_starts(self) -> Integers:
        """Where each row's values begin."""
        widths = self.widths[self.row_skeletons]
        return np.cumsum(widths) - widths

    def cells(self, values: Values, floor: float = 0.0) -> Cells:
        """The values above a floor."""
        found = np.flatnonzero(values > floor)
        starts = self.row_starts
        rows = np.searchsorted(starts, found, side="right") - 1
        left, right = self.left[rows].astype(np.int64), self.right[rows].astype(np.int64)
        return Cells(self.row_skeletons[rows], found - starts[rows], left, right, values[found])


def label_table(skeletons: Iterable[Skeleton], label_index: dict[str, int]) -> Integers:
    """`Blocks.labels` for some skeletons."""
    rows = [
        [label_index[left], *(label_index[name] for name in right if isinstance(name, str)), ABSENT, ABSENT][
            :3
        ]
        for left, right in skeletons
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


def joined(*parts: Cells) -> Cells:
    """All the cells of the parts."""
    return Cells(*map(np.concatenate, zip(*parts, strict=True)))


def blocked(sizes: Integers, labels: Integers, cells: Cells) -> tuple[Blocks, Values]:
    """Lay out some cells, adding up those that are alike. A skeleton with no children always has its row."""
    base = int(sizes.max())
    childless = np.flatnonzero(labels[:, 1] == ABSENT)
    keys = (cells.skeleton * base + cells.left) * base + cells.right
    rows, row_of = np.unique(np.concatenate([keys, childless * base * base]), return_inverse=True)
    heights = np.bincount(rows // (base * base), minlength=len(labels))
    widths = padded(sizes)[labels[:, 0]]
    blocks = Blocks(
        sizes,
        labels,
        widths,
        run_starts(heights),
        run_starts(heights * widths),
        (rows // base % base).astype(np.uint32),
        (rows % base).astype(np.uint32),
    )
    positions = blocks.row_starts[row_of[: len(keys)]] + cells.parent
    return blocks, np.bincount(positions, cells.values, blocks.first_value[-1]).astype(np.float32)


def padded(sizes: Integers) -> Integers:
    """Rounded up to whole lanes."""
    return -(-sizes // SINGLES) * SINGLES
