"""Training, validation and held-out slices, by a hash of each sentence so that they stay put."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from lrs.text.language import is_unspaced
from lrs.text.sentence import Sentence
from sls.loop.spool import Spool

Positions = NDArray[np.int64]
Text = TypeVar("Text", list[Sentence], Spool)


class Slices(NamedTuple, Generic[Text]):
    """About 80%, 10% and 10% of a text."""

    training: Text
    validation: Text
    held_out: Text
    """No decision sees these."""


def sentence_hash(sentence: Sentence) -> int:
    """The same for the same tokens, on any machine."""
    return zlib.crc32(identity(sentence))


@cache
def _is_unspaced(letter: str) -> bool:
    return is_unspaced([letter])


def identity(sentence: Sentence) -> bytes:
    """Its tokens; or in a script with no spaces its letters, which cutting it into words does not change."""
    letters = "".join(sentence.tokens)
    is_cut = not letters.isascii() and any(map(_is_unspaced, letters))
    return (letters if is_cut else "\x1f".join(sentence.tokens)).encode()


def slices(sentences: Iterable[Sentence], dev: Iterable[Sentence] | None = None) -> Slices[list[Sentence]]:
    """Share out a text. With `dev`, that is what is held out, and training gets the tenth that it frees."""
    return _shared_out(Slices([], [], []), sentences, dev)


def spooled_slices(sentences: Iterable[Sentence], dev: Iterable[Sentence] | None = None) -> Slices[Spool]:
    """The same for a text that may not fit in memory."""
    return _shared_out(Slices(Spool(), Spool(), Spool()), sentences, dev)


class Picked(Sequence[Sentence]):
    """Some sentences of several texts, which stay where they are. `rows` has each one's text and position."""

    def __init__(self, texts: Sequence[Sequence[Sentence]], rows: Positions) -> None:
        self.texts, self.rows = texts, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Sentence]:
        return (self.texts[text][position] for text, position in self.rows)

    @overload
    def __getitem__(self, position: int) -> Sentence: ...
    @overload
    def __getitem__(self, position: slice) -> "Picked": ...
    def __getitem__(self, position: int | slice) -> "Sentence | Picked":
        if isinstance(position, slice):
            return Picked(self.texts, self.rows[position])
        text, at = self.rows[position].tolist()
        return self.texts[text][at]


class Numbered(NamedTuple):
    """Sentences slice by slice, and the positions of each slice."""

    sentences: Picked
    training: Positions
    validation: Positions
    held_out: Positions
    period: Positions
    """The period of each sentence, from 0; or -1 for one of `dev`."""
    periods: int

    @property
    def given(self) -> Positions:
        """All but those of `dev`."""
        return np.flatnonzero(self.period >= 0)

    def by_period(self, positions: Positions) -> list[Positions]:
        """Some positions, shared out by period."""
        return [positions[self.period[positions] == period] for period in range(self.periods)]

    def at(self, positions: Positions) -> Picked:
        """The sentences at some positions."""
        return Picked(self.sentences.texts, self.sentences.rows[positions])


def numbered_slices(periods: Sequence[Iterable[Sentence]], dev: Iterable[Sentence] | None = None) -> Numbered:
    """The slices of a text, by position. A tiny text is all for training."""
    texts = [text if isinstance(text, Sequence) else Spool(text) for text in (*periods, dev or ())]
    parts = [np.fromiter((_slice_of(s, dev is not None) for s in text), np.int8) for text in texts[:-1]]
    part = np.concatenate([*parts, np.full(len(texts[-1]), 3)])
    rows = np.concatenate(
        [np.column_stack([np.full(len(text), n), np.arange(len(text))]) for n, text in enumerate(texts)]
    )[np.argsort(part, kind="stable")]
    ends = np.cumsum(np.bincount(part, minlength=3))
    training, validation, held_out = np.split(np.arange(len(rows)), ends[:2] if ends[0] else ends[[2, 2]])
    period = np.where(rows[:, 0] < len(periods), rows[:, 0], -1)
    return Numbered(Picked(texts, rows), training, validation, held_out, period, len(periods))


def _slice_of(sentence: Sentence, has_dev: bool) -> int:
    """A position in `Slices`."""
    tenth = sentence_hash(sentence) % 10
    return 1 if tenth == 0 else 2 if tenth == 1 and not has_dev else 0


def _shared_out(
    found: Slices[Text], sentences: Iterable[Sentence], dev: Iterable[Sentence] | None
) -> Slices[Text]:
    found.held_out.extend(dev or ())
    for sentence in sentences:
        found[_slice_of(sentence, dev is not None)].append(sentence)
    return found


def sample(sentences: Sequence[Sentence], words: int) -> list[Sentence]:
    """Sentences from all through the text, in their order, with about that many words at most."""
    share = words / max(sum(len(sentence.tokens) for sentence in sentences), 1)
    return [sentence for at, sentence in enumerate(sentences) if at * _GOLDEN % 1 < share]


_GOLDEN = 0.6180339887498949
"""Its multiples spread evenly, and follow no period that a text might have."""
