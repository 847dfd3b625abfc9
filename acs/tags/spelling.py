"""The term over spelling, which places the rare words that bigrams say little about (after Clark 2003).

Each class draws its word types' endings and shapes from distributions of its own, under Dirichlet priors
centred on the vocabulary's. The term is the log probability of all the spellings, with those integrated out.
A word also joins a class in proportion to the number of types that are already there.
"""

import re
from itertools import count

import numpy as np

from acs.tags.items import Cells, Traits
from acs.tags.stream import Indices, Stream

ENDING = 2
CONCENTRATION = 30.0

_LETTERS = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+")


def shape(word: str) -> str:
    """The kinds of character in a word: `well-known` is `-a`, and `3.5` is `.0`."""
    return "a" if word.isalpha() else "".join(sorted(set(_DIGITS.sub("0", _LETTERS.sub("a", word)))))


def spelling_traits(stream: Stream, weight: float = 1.0) -> Traits:
    """Each word's ending, shape and capitalisation. At weight 1 the term counts as much as the bigrams do."""
    size = len(stream.words)
    groups = [_numbered([word[-ENDING:] for word in stream.words])]
    groups.append(_numbered(list(map(shape, stream.words))))
    groups.append(np.where(np.isnan(stream.capitalised), 2, stream.capitalised > 0.5))
    shares = [np.bincount(group) / size for group in groups]
    offsets = np.cumsum([0, *map(len, shares)])
    # Every word has the last two traits: the distributions' denominator, and the prior over classes.
    traits = np.stack([*groups, np.zeros(size, np.int64), np.ones(size, np.int64)], axis=1)
    traits += np.append(offsets, offsets[-1])
    priors = np.append(CONCENTRATION * np.maximum(np.concatenate(shares), 1 / size), [CONCENTRATION, 1.0])
    weights = np.append(np.full(offsets[-1], weight), [-weight * len(groups), weight])
    owners = np.repeat(np.arange(size), traits.shape[1])
    return Traits(Cells(owners, traits.ravel(), np.ones(traits.size, np.int64)), priors, weights)


def _numbered(values: list[str]) -> Indices:
    numbers = dict(zip(dict.fromkeys(values), count()))
    return np.fromiter(map(numbers.__getitem__, values), np.int64)
