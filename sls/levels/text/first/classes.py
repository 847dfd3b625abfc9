"""The word classes of a first grammar: what several sets of structural tags agree on.

One search for tags fits a word to its few neighbours, and the next fits it otherwise. So each word is
described by its class in every set, and by its habits at the edges of phrases. Words then move to the nearest
class until none does (k-means).
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy import sparse

from acs.tags.classification import structural_tags
from acs.tags.stream import Stream
from lrs.native.arrays import Floats, Integers
from sls.levels.text.first.habits import REACH, Places
from sls.settings import Settings

VIEWS = tuple(product((4, 5, 6), range(3)))
"""The bits of each set of tags, and what is added to its seed."""
OWN_HABITS = 20
"""A word's own habits count for as much as its classes' when it has so many uses."""
_SCALES = np.array([[1.0], [1.0], [0.5]])
_MOST_PASSES = 50


class Consensus:
    """`rare` counts, for each word of the stream, the uses in which it stands for a rare word."""

    def __init__(self, stream: Stream, rare: Sequence[int], settings: Settings) -> None:
        self._stream, self._settings = stream, settings
        self._found: dict[tuple[int, int], Integers] = {}
        edges, size = np.flatnonzero(stream.tokens == stream.boundary), len(stream.words)
        first, last = (
            np.bincount(stream.tokens[at], minlength=size) for at in (edges[:-1] + 1, edges[1:] - 1)
        )
        places = Places(*np.array([stream.counts, first, last, rare], float))
        views = [self._tags(*view) for view in VIEWS]
        usual = np.mean([places.of_classes(tags).odds()[:, tags] for tags in views], axis=0)
        own = places.odds(usual, OWN_HABITS)
        own[2] = usual[2]
        habits = (own * _SCALES).clip(-REACH, REACH)
        members = [_members(tags, np.full(size, len(views) ** -0.5)).T for tags in views]
        self._points = sparse.hstack([sparse.csr_array(habits.T), *members], format="csr")

    def classes(self, bits: int) -> Integers:
        """For each word, one of at most 2 ** bits."""
        classes, weights = self._tags(bits, 0), self._stream.counts.astype(float)
        for _ in range(_MOST_PASSES):
            centres = (_members(classes, weights) @ self._points).toarray()
            centres /= np.bincount(classes, weights)[:, None]
            nearest = np.argmin(
                np.round((centres**2).sum(axis=1) - 2 * (self._points @ centres.T), 9), axis=1
            )
            if np.array_equal(nearest, classes):
                break
            classes = _numbered(nearest)
        return classes

    def _tags(self, bits: int, offset: int) -> Integers:
        if (bits, offset) not in self._found:
            own = self._settings.words
            found = structural_tags(
                self._stream,
                bits,
                core=own.core if own.control == "1994" else None,
                spelling=own.spelling,
                effort=own.effort,
                prefixes=0,
                seed=self._settings.seed + offset,
            )
            self._found[bits, offset] = _numbered(found.tags)
        return self._found[bits, offset]


def _numbered(classes: Integers) -> Integers:
    return np.unique(classes, return_inverse=True)[1]


def _members(classes: Integers, weights: Floats) -> sparse.csr_array:
    """Classes by words."""
    return sparse.csr_array((weights, (classes, np.arange(len(classes)))))
