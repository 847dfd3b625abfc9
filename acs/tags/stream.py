"""A text as integers: the form in which every method here reads it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from acs.errors import AcsError

Indices = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Stream:
    """Word types, most frequent first and then in code-point order, and the text in terms of them."""

    words: tuple[str, ...]
    counts: Indices
    tokens: NDArray[np.int32]
    """It begins with `boundary`, and has one after each sentence."""
    capitalised: NDArray[np.float64]
    """For each word, the share of its uses inside a sentence that have a capital; NaN if there are none."""

    @property
    def boundary(self) -> int:
        """The number that stands between sentences."""
        return len(self.words)

    @property
    def size(self) -> tuple[int, int]:
        """How many sentences, and how many tokens."""
        tokens = int(self.counts.sum())
        return len(self.tokens) - tokens - 1, tokens

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's number."""
        return {word: number for number, word in enumerate(self.words)}


def stream_of(sentences: Iterable[Sequence[str]], fold: Callable[[str], str] = str.lower) -> Stream:
    """Number the words of some sentences. Forms that `fold` makes equal are one word."""
    numbers: defaultdict[str | None, int] = defaultdict(count(1).__next__, {None: 0})
    written = np.fromiter(map(numbers.__getitem__, chain.from_iterable(_bounded(sentences))), np.int32)
    forms = [form for form in numbers if form is not None]
    if not forms:
        raise AcsError("the text has no words")
    folded = list(map(fold, forms))
    words = sorted(dict.fromkeys(folded))
    position = dict(zip(words, count()))
    word_of_form = np.fromiter(map(position.__getitem__, folded), np.int32)

    uses = np.bincount(written)[1:]
    inside = uses - np.bincount(written[1:][written[:-1] == 0], minlength=len(numbers))[1:]
    capital = np.fromiter((form[:1].istitle() for form in forms), bool)
    counts = np.bincount(word_of_form, uses).astype(np.int64)
    with np.errstate(invalid="ignore"):
        capitalised = np.bincount(word_of_form, inside * capital) / np.bincount(word_of_form, inside)

    order = np.argsort(-counts, kind="stable")
    rank = np.append(len(words), np.argsort(order)[word_of_form]).astype(np.int32)
    return Stream(
        tuple(map(words.__getitem__, order.tolist())), counts[order], rank[written], capitalised[order]
    )


def _bounded(sentences: Iterable[Sequence[str]]) -> Iterator[Sequence[str | None]]:
    yield (None,)
    for sentence in sentences:
        if sentence:
            yield sentence
            yield (None,)
