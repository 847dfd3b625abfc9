"""Training, validation and held-out slices, by a hash of each sentence so that they stay put."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lrs.sentence import Sentence
from sls.spool import Spool

Text = TypeVar("Text", list[Sentence], Spool)


class Slices(NamedTuple, Generic[Text]):
    """About 80%, 10% and 10% of a text."""

    training: Text
    validation: Text
    held_out: Text
    """No decision sees these."""


def sentence_hash(sentence: Sentence) -> int:
    """The same for the same tokens, on any machine."""
    return zlib.crc32("\x1f".join(sentence.tokens).encode())


def slices(sentences: Iterable[Sentence], dev: Iterable[Sentence] | None = None) -> Slices[list[Sentence]]:
    """Share out a text. With `dev`, that is what is held out, and training gets the tenth that it frees."""
    return _shared_out(Slices([], [], []), sentences, dev)


def spooled_slices(sentences: Iterable[Sentence], dev: Iterable[Sentence] | None = None) -> Slices[Spool]:
    """The same for a text that may not fit in memory."""
    return _shared_out(Slices(Spool(), Spool(), Spool()), sentences, dev)


def numbered_slices(
    sentences: Iterable[Sentence], dev: Iterable[Sentence] | None = None
) -> tuple[list[Sentence], list[NDArray[np.int64]]]:
    """The sentences slice by slice, and the positions of each slice. A tiny text is all for training."""
    training, validation, held_out = slices(sentences, dev)
    ordered = training + validation + held_out
    bounds = [len(training), len(training) + len(validation)]
    if not training:
        bounds = [len(ordered if dev is None else validation)] * 2
    return ordered, np.split(np.arange(len(ordered)), bounds)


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
