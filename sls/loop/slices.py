"""Training, validation and held-out slices, by a hash of each sentence so that they stay put."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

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


class Numbered(NamedTuple):
    """Sentences slice by slice, and the positions of each slice."""

    sentences: list[Sentence]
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

    def at(self, positions: Positions) -> list[Sentence]:
        """The sentences at some positions."""
        return [self.sentences[position] for position in positions.tolist()]


def numbered_slices(periods: Sequence[Iterable[Sentence]], dev: Iterable[Sentence] | None = None) -> Numbered:
    """The slices of a text that is held in memory. A tiny text is all for training."""
    sliced = [slices(period, None if dev is None else ()) for period in periods]
    parts = [[(s, number) for number, own in enumerate(sliced) for s in own[part]] for part in range(3)]
    ordered = [*parts[0], *parts[1], *parts[2]]
    bounds = [len(parts[0]), len(parts[0]) + len(parts[1])] if parts[0] else [len(ordered)] * 2
    ordered += [(sentence, -1) for sentence in dev or ()]
    training, validation, held_out = np.split(np.arange(len(ordered)), bounds)
    period = np.array([number for _, number in ordered], np.int64)
    return Numbered(
        [sentence for sentence, _ in ordered], training, validation, held_out, period, len(periods)
    )


def _shared_out(
    found: Slices[Text], sentences: Iterable[Sentence], dev: Iterable[Sentence] | None
) -> Slices[Text]:
    found.held_out.extend(dev or ())
    for sentence in sentences:
        tenth = sentence_hash(sentence) % 10
        if tenth == 0:
            found.validation.append(sentence)
        elif tenth == 1 and dev is None:
            found.held_out.append(sentence)
        else:
            found.training.append(sentence)
    return found


def sample(sentences: Sequence[Sentence], words: int) -> list[Sentence]:
    """Sentences from all through the text, in their order, with about that many words at most."""
    share = words / max(sum(len(sentence.tokens) for sentence in sentences), 1)
    return [sentence for at, sentence in enumerate(sentences) if at * _GOLDEN % 1 < share]


_GOLDEN = 0.6180339887498949
"""Its multiples spread evenly, and follow no period that a text might have."""
