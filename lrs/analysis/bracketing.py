"""Best trees as lines of brackets, straight from their rows. To make each `Tree` first costs much more."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.backtrace import KIND, MORPH, PARENT, START, STOP
from lrs.analysis.parses import BARE
from lrs.analysis.survey import Findings, Shard
from lrs.analysis.trees import Rows
from lrs.native.arrays import Indices, Integers, indices, run_starts
from lrs.native.compiling import kernel, step
from lrs.native.vectors import raw
from lrs.trees.brackets import escaped

Bytes = NDArray[np.uint8]
_CLOSE, _NEWLINE = b")\n"


class Spelling(NamedTuple):
    """The UTF-8 of what a line is made of: each word, the opening of a bare one, and that of each class."""

    letters: Bytes
    first: Integers
    classes: int
    """The number of the first class's opening."""
    inline: Indices


def spelling_of(words: Sequence[str], labels: Sequence[str], inline: Sequence[bool]) -> Spelling:
    """For a text of those words, and a grammar whose nodes are plain."""
    pieces = [" " + (word if word.isalnum() else escaped(word)) for word in words]
    pieces += [" (" + escaped(label) for label in (BARE, *labels)]
    letters = np.frombuffer("".join(pieces).encode(errors="surrogatepass"), np.uint8)
    first = np.append(np.flatnonzero(letters == ord(" ")), len(letters))
    return Spelling(letters, first, len(words) + 1, indices(inline))


def bracket_lines(spelling: Spelling, shard: Shard, findings: Findings) -> list[str]:
    """The roots of each sentence's derivation, with spaces between."""
    rows, first_row, sizes = (
        findings.rows,
        findings.first_row[run_starts(shard.draws)],
        np.diff(spelling.first),
    )
    room = sizes[shard.tokens].sum() + sizes[spelling.classes + rows[:, KIND]].sum() + len(rows)
    text, opened = np.empty(room + len(first_row), np.uint8), np.empty(len(rows), np.int64)
    size = _write(spelling, shard.tokens, shard.first, rows, first_row, opened, text)
    return [line[1:] for line in text[:size].tobytes().decode(errors="surrogatepass").split("\n")[:-1]]


@kernel
def _write(
    spelling: Spelling,
    tokens: Indices,
    first: Integers,
    rows: Rows,
    first_row: Integers,
    opened: Integers,
    text: Bytes,
) -> int:
    """`opened` is a stack of the rows whose brackets are still to be closed. Returns the text's size."""
    size = 0
    for sentence in range(len(first) - 1):
        depth = 0
        for row in range(first_row[sentence], first_row[sentence + 1]):
            kind, parent = rows[row, KIND], rows[row, PARENT]
            if rows[row, MORPH] >= 0:
                continue
            while depth and opened[depth - 1] > parent:
                text[size], size, depth = _CLOSE, size + 1, depth - 1
            if parent < 0 or (kind >= 0 and not spelling.inline[kind]):
                size = _put(spelling, spelling.classes + kind, text, size)
                opened[depth], depth = row, depth + 1
            for at in range(rows[row, START], rows[row, STOP] if kind < 0 else 0):
                size = _put(spelling, tokens[first[sentence] + at], text, size)
        for _ in range(depth):
            text[size], size = _CLOSE, size + 1
        text[size], size = _NEWLINE, size + 1
    return size


@step
def _put(spelling: Spelling, piece: int, text: Bytes, size: int) -> int:
    for at in range(spelling.first[piece], spelling.first[piece + 1]):
        raw(text)[size] = raw(spelling.letters)[at]
        size += 1
    return size
