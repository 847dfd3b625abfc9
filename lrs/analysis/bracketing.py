"""Best trees as lines of brackets, straight from their rows. To make each `Tree` first costs much more."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lrs.analysis.backtrace import KIND, PARENT, START, STOP
from lrs.analysis.parses import BARE
from lrs.analysis.trees import Builder, Rows
from lrs.native.arrays import Indices, Integers
from lrs.trees.brackets import escaped


class Bracketer:
    """For a grammar whose nodes are plain, and a text of those `words`."""

    def __init__(self, builder: Builder, labels: Sequence[str], words: Sequence[str]) -> None:
        self._builder, self._labels = builder, len(labels)
        opened = [" (" + escaped(label) for label in labels]
        self._pieces = np.array([*opened, *[" " + escaped(word) for word in words]], object)

    def lines(self, rows: Rows, first_row: Integers, tokens: Indices, first: Integers) -> list[str]:
        """The roots of each sentence, with spaces between. Its rows and its tokens begin at those offsets."""
        numbers, shown = self._builder.shown(rows, morphs=False, raw=False)
        bounds, is_node = np.searchsorted(numbers, first_row), shown[:, KIND] >= 0
        leaves = self._labels + np.append(tokens, 0)
        at = np.repeat(first[:-1], np.diff(bounds)) + shown[:, START]
        opened = self._pieces[np.where(is_node, shown[:, KIND], leaves[at])]
        lengths = shown[:, STOP] - shown[:, START]
        for row in np.flatnonzero(~is_node & (lengths > 1)).tolist():
            opened[row] = "".join(self._pieces[leaves[at[row] : at[row] + lengths[row]]])
        is_bare = ~is_node & (shown[:, PARENT] < 0)
        opened[is_bare] = f" ({BARE}" + opened[is_bare] + ")"
        depths = _depths(np.where(shown[:, PARENT] < 0, -1, np.searchsorted(numbers, shown[:, PARENT])))
        closing = depths[:-1] + is_node - depths[1:]
        closers = np.array(
            [")" * n if is_used else "" for n, is_used in enumerate(np.bincount(closing))], object
        )
        pieces = np.column_stack([opened, closers[closing]]).ravel().tolist()
        return ["".join(pieces[low:high])[1:] for low, high in pairwise((2 * bounds).tolist())]


def _depths(parents: Integers) -> Integers:
    """Of each node, and then a 0. Each step looks twice as far up."""
    above = np.append(parents, -1)
    depths = (above >= 0).astype(np.int64)
    while above.max() >= 0:
        depths, above = depths + depths[above], above[above]
    return depths
