"""Trees as arrays, a chunk at a time, so that memory does not grow with a treebank."""

import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import IO, Generic, TypeVar

import numpy as np

from lrs.native.arrays import Integers
from lrs.temporary import appended, discard
from lrs.trees.tree import Tree

TREES = 2048
IN_MEMORY = 8
"""Later chunks go to a temporary file."""

Arrays = TypeVar("Arrays")


class Chunks(Generic[Arrays]):
    """What `pack` makes of each run of so many trees."""

    def __init__(self, trees: Iterable[Tree], pack: Callable[[Iterator[Tree]], Arrays]) -> None:
        self._kept: list[Arrays] = []
        self._starts: list[int] = []
        remaining = iter(trees)
        self._add(pack(islice(remaining, TREES)))
        for first in remaining:
            self._add(pack(chain([first], islice(remaining, TREES - 1))))

    def __iter__(self) -> Iterator[Arrays]:
        return map(self._chunk, range(len(self._kept) + len(self._starts)))

    def holding(self, trees: Integers) -> Iterator[tuple[Arrays, Integers, Integers]]:
        """Each chunk that has some of the trees, with their positions in it and in `trees`.

        For no trees, it is the first chunk, so that a sum over them has a term.
        """
        numbers = trees // TREES
        for number in np.flatnonzero(np.bincount(numbers)).tolist() or [0]:
            at = np.flatnonzero(numbers == number)
            yield self._chunk(number), trees[at] % TREES, at

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, discard, file)
        return file

    def _add(self, chunk: Arrays) -> None:
        if len(self._kept) < IN_MEMORY:
            self._kept.append(chunk)
        else:
            self._starts.append(appended(self._file, chunk))

    def _chunk(self, number: int) -> Arrays:
        if number < len(self._kept):
            return self._kept[number]
        self._file.seek(self._starts[number - len(self._kept)])
        return pickle.load(self._file)
