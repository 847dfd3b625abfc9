"""A text of any length, kept in a temporary file so that memory does not grow with it."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import IO, overload

from lrs.text.sentence import Sentence

BLOCK = 128
"""The sentences that are written, and read back, together."""
BYTES_IN_MEMORY = 2**20
"""A shorter text never reaches the disk."""


class Spool(Sequence[Sentence]):
    """A list of sentences that can only grow. Its file has no name, and so ends with the process."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._blocks: list[int | list[Sentence]] = []  # Where each full block starts, or the block itself.
        self._tail: list[Sentence] = []
        self._last_read: tuple[int, list[Sentence]] = -1, []
        self.extend(sentences)

    def append(self, sentence: Sentence) -> None:
        """Add a sentence."""
        self._tail.append(sentence)
        if len(self._tail) == BLOCK:
            # Whatever learns from trees holds them all, so writing them out would only cost time.
            has_trees = any(sentence.tree for sentence in self._tail)
            self._blocks.append(self._tail if has_trees else self._written(self._tail))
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
        try:
            start = self._file.seek(0, 2)
            self._file.write(pickle.dumps(list(map(tuple, block))))
            self._file.flush()
        except OSError as error:
            raise OSError(error.errno, error.strerror, tempfile.gettempdir()) from error
        return start

    def _block(self, number: int) -> list[Sentence]:
        block = self._blocks[number] if number < len(self._blocks) else self._tail
        if isinstance(block, list):
            return block
        if self._last_read[0] != number:
            self._file.seek(block)
            self._last_read = number, list(map(Sentence._make, pickle.load(self._file)))
        return self._last_read[1]


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk, closing tries the write that failed once more.
        file.close()
