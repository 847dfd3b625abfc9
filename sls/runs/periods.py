"""Which of some text is new to a run, so that nothing is counted twice."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.text.sentence import Sentence
from sls.loop.slices import identity
from sls.loop.spool import Spool

PASSAGE = 8
"""So many sentences in a row that a run has seen are old text. Fewer may well recur by chance."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Marks = NDArray[np.uint64]


class Addition(NamedTuple):
    """The text of a new period."""

    name: str
    sentences: Sequence[Sentence]
    digests: list[str]
    """Of the whole texts that it comes from."""


def addition(
    texts: Mapping[str, Sequence[Sentence]], periods: Sequence[Sequence[Sentence]], digests: Collection[str]
) -> Addition:
    """The sentences that are not in the periods. A file that has grown adds its new part, under any name."""
    names: list[str] = []
    added: list[str] = []
    new = Spool()
    for name, sentences in texts.items():
        digest = text_digest(sentences)
        if digest in digests or digest in added:
            continue
        before = len(new)
        new.extend(compress(sentences, _are_new(sentences, periods)) if periods else sentences)
        if len(new) > before:
            names.append(name)
            added.append(digest)
    return Addition(", ".join(names), new, added)


def text_digest(sentences: Sequence[Sentence]) -> str:
    """The same for the same sentences in any order, however their file was laid out."""
    return f"{len(sentences)}:{sum(map(_mark, sentences)):x}"


def _are_new(sentences: Sequence[Sentence], periods: Sequence[Sequence[Sentence]]) -> NDArray[np.bool_]:
    marks, new = _marks(sentences), np.ones(len(sentences), np.bool_)
    for period in periods:
        length = min(PASSAGE, len(sentences), len(period))
        starts = np.flatnonzero(np.isin(_passages(marks, length), _passages(_marks(period), length)))
        for offset in range(length):
            new[starts + offset] = False
    return new


def _passages(marks: Marks, length: int) -> Marks:
    """A hash of each run of so many sentences."""
    hashes = np.zeros(len(marks) - length + 1, np.uint64)
    for offset in range(length):
        hashes = hashes * _MIXER + marks[offset : offset + len(hashes)]
    return hashes


def _marks(sentences: Sequence[Sentence]) -> Marks:
    return np.fromiter(map(_mark, sentences), np.uint64, len(sentences))


def _mark(sentence: Sentence) -> int:
    return int.from_bytes(hashlib.blake2b(identity(sentence), digest_size=8).digest())
