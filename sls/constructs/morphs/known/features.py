"""What speaks for a cut, or for a morph: the analysis made without known words, and the word list itself.

Every count leaves out the word that it describes, so a known word looks just like any other.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Floats, Integers, runs
from sls.constructs.morphs.letters import LONGEST, Letters, string_at

_GRAMS = (1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 3), (1, 1), (2, 1), (1, 2)
"""How many letters before a cut, and how many after it, are read as one string."""
_FAR = 8
"""Lengths, and distances from the edge of a word, are alike from here on."""


class Feature(NamedTuple):
    """Each item adds its value times the weight of its key."""

    keys: Integers | int
    values: NDArray[np.floating] | NDArray[np.bool_] | float
    prior: float = 0.0
    """The weight until known words show otherwise."""


class Spans(NamedTuple):
    """Every string that could be a morph of some words, in the order of their ends.

    `begins` and `ends` are indices into `positions`, which has those of the words in the whole list.
    """

    positions: Integers
    begins: Integers
    ends: Integers

    def morphs(self, cuts: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The spans that run from one cut to the next. `cuts` is true where a word starts, too."""
        marks = np.append(cuts[self.positions], True)
        rank = np.cumsum(marks)
        return marks[self.begins] & marks[self.ends] & (rank[self.ends] - rank[self.begins] == 1)


def spans_of(letters: Letters, words: Integers) -> Spans:
    """Those of the words with these numbers."""
    lengths = np.diff(letters.starts)[words]
    reach = np.minimum(runs(np.ones(len(words), np.int64), lengths), LONGEST)
    ends = np.repeat(np.arange(len(reach)) + 1, reach)
    begins = ends - runs(np.ones(len(reach), np.int64), reach)
    return Spans(runs(letters.starts[words], lengths), begins, ends)


class Features:
    """Of a word list, and of the role of the morph that starts at each of its positions (or -1)."""

    def __init__(self, letters: Letters, roles: NDArray[np.int8]) -> None:
        self.letters, self.cuts = letters, roles >= 0
        lengths, everywhere = np.diff(letters.starts), np.arange(len(roles))
        self.before = everywhere - np.repeat(letters.starts[:-1], lengths)
        self.after = np.repeat(letters.starts[1:], lengths) - everywhere
        begins = np.flatnonzero(self.cuts)
        ends = np.append(begins[1:], len(roles))
        self.roles = np.repeat(roles[begins], ends - begins).astype(np.int64)
        self.words = self._tally(self._string(letters.starts[:-1], 0, lengths)) > 0
        places = self._string(begins, 0, ends - begins) * 4 + self._place(begins, ends)
        self.uses = np.bincount(places, places > 3, 4 * len(letters.places)).reshape(-1, 4)
        self.all_uses = self.uses.sum(axis=1)
        self.heads = self._string(everywhere, self.before, 0)
        self.tails = self._string(everywhere, 0, self.after)
        self.middles = self._string(everywhere, 2, 2)
        self.measures = [
            *self._branching(self.heads, self._string(everywhere, self.before, 1), self.before),
            *self._branching(self.tails, self._string(everywhere, 1, self.after), self.after),
            *map(self._share_cut, (self.heads, self.tails, self.middles)),
        ]

    def of_cuts(self, at: Integers) -> Iterator[Feature]:
        """For a cut before each of these positions."""
        cut = self.cuts[at]
        yield Feature(0, 1.0, prior=-2.0)
        yield Feature(0, cut, prior=4.0)
        yield Feature(self.roles[at] + cut * 3 * (1 + self.roles[at - 1]), 0.5)
        for measure in self.measures:
            yield Feature(0, measure[at])
        for side in (self.heads[at], self.tails[at]):
            yield Feature(0, self.words[side])
            yield Feature(side, 0.5 * (side > 0))
        for before, after in _GRAMS:
            gram = self._string(at, before, after)
            yield Feature(gram, 0.7 * (gram > 0))

    def of_morphs(self, spans: Spans) -> Iterator[Feature]:
        """For each span as a morph."""
        begins, lengths = spans.positions[spans.begins], spans.ends - spans.begins
        string, place = (
            string_at(self.letters, begins + lengths, lengths),
            self._place(begins, begins + lengths),
        )
        found, recurs = spans.morphs(self.cuts), string > 0
        others = self.all_uses[string] - (found & recurs)
        yield Feature(0, found)
        yield Feature(0, others > 0)
        yield Feature(0, 0.5 * np.log1p(others))
        yield Feature(place, 0.25 * np.log1p(self.uses[string, place] - (found & recurs)))
        is_word = self.words[string] & (place < 3)
        yield Feature(0, is_word & (lengths > 2))
        yield Feature(0, 0.5 * is_word * np.log(lengths))
        yield Feature(np.minimum(lengths, _FAR), 0.5)
        yield Feature(np.minimum(lengths, 4) * 4 + place, 0.5)
        yield Feature(string, 0.5 * recurs)
        yield Feature(string * 4 + place, 0.5 * recurs)

    def _place(self, begins: Integers, ends: Integers) -> Integers:
        """Inside a word, at its end, at its start, or all of it: 0 to 3."""
        return 2 * (self.before[begins] == 0) + (self.after[ends - 1] == 1)

    def _string(self, at: Integers, before: Integers | int, after: Integers | int) -> Integers:
        """The string of so many letters on each side of a cut, or 0 if the word has not that many."""
        length = np.broadcast_to(before + after, at.shape)
        fits = (self.before[at] >= before) & (self.after[at] >= after) & (length > 0) & (length <= LONGEST)
        found = np.zeros(len(at), np.int64)
        found[fits] = string_at(self.letters, (at + after)[fits], length[fits])
        return found

    def _tally(self, strings: Integers, weights: NDArray[np.bool_] | Floats | float = 1.0) -> Floats:
        return np.bincount(strings, weights * (strings > 0), len(self.letters.places)).astype(float)

    def _branching(self, part: Integers, longer: Integers, length: Integers) -> Iterator[Floats]:
        """How surprising the letter beside a word's beginning or end is, and how various such letters are."""
        words, onward = self._tally(part) + self.words, np.maximum(self._tally(longer), 1)[longer]
        yield 0.3 * np.log(np.maximum(words[part] / onward, 1))
        variety = np.log(np.maximum(self._tally(part, 1 / onward) + self.words, 1))[part]
        length = np.minimum(length, _FAR)
        yield 0.6 * (variety - (np.bincount(length, variety) / np.maximum(np.bincount(length), 1))[length])

    def _share_cut(self, context: Integers) -> Floats:
        """How often other words are cut in the same context."""
        usual, inside = self.cuts.mean(), (self.before > 0) & (context > 0)
        cut = self._tally(context, self.cuts & inside)[context] - (self.cuts & inside)
        return (cut + usual) / np.maximum(self._tally(context, inside)[context], 1)
