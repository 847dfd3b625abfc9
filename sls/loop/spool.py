"""A text of any length, kept in a temporary file so that memory does not grow with it."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import overload

from lrs.temporary import appended, discard
from lrs.text.sentence import Sentence
from lrs.trees.tree import flattened, unflattened

BLOCK = 128
"""The sentences that are written, and read back, together."""
BYTES_IN_MEMORY = 2**20
"""A shorter text never reaches the disk."""
TREE_WORDS_IN_MEMORY = 250_000
"""Trees are slow to write and read back, so the first ones stay as they are."""


class Spool(Sequence[Sentence]):
    """A list of sentences that can only grow. Its file has no name, and so ends with the process."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, discard, self._file)
        self._blocks: list[int | list[Sentence]] = []  # Where each full block starts, or the block itself.
        self._tail: list[Sentence] = []
        self._words = 0
        self._last_read: tuple[int, list[Sentence]] = -1, []
        self.extend(sentences)

    def append(self, sentence: Sentence) -> None:
        """Add a sentence."""
        self._tail.append(sentence)
        if len(self._tail) == BLOCK:
            self._words += sum(len(sentence.tokens) for sentence in self._tail)
            stays = self._words <= TREE_WORDS_IN_MEMORY and any(sentence.tree for sentence in self._tail)
            self._blocks.append(self._tail if stays else self._written(self._tail))
            self._tail = []

    def extend(self, sentences: Iterable[Sentence]) -> None:
        """Add each of some sentences."""
        for sentence in sentences:
            self.append(sentence)

    def __len__(self) -> int:
        return BLOCK * len(self._blocks) + len(self._tail)

    def __iter__(self) -> Iterator[Sentence]:
        return chain.from_iterable(map(self._block, range(len(self._blocks) + 1)))

    @overload
    def __getitem__(self, position: int) -> Sentence: ...
    @overload
    def __getitem__(self, position: slice) -> list[Sentence]: ...
    def __getitem__(self, position: int | slice) -> Sentence | list[Sentence]:
        if isinstance(position, slice):
            return [self[at] for at in range(len(self))[position]]
        block, at = divmod(range(len(self))[position], BLOCK)
        return self._block(block)[at]

    def _written(self, block: list[Sentence]) -> int:
        return appended(self._file, list(map(_record, block)))

    def _block(self, number: int) -> list[Sentence]:
        block = self._blocks[number] if number < len(self._blocks) else self._tail
        if isinstance(block, list):
            return block
        if self._last_read[0] != number:
            self._file.seek(block)
            self._last_read = number, list(starmap(_sentence, pickle.load(self._file)))
        return self._last_read[1]


def _record(sentence: Sentence) -> tuple[tuple, list | None]:
    """A tree is flat, as `pickle` cannot go as deep as a tree may."""
    tree = sentence.tree
    return (tuple(sentence._replace(tree=None)), flattened(tree)) if tree else (tuple(sentence), None)


def _sentence(fields: tuple, tree: list | None) -> Sentence:
    return Sentence._make(fields)._replace(tree=unflattened(tree)) if tree else Sentence._make(fields)
