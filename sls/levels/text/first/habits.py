"""Where word classes stand in the phrases between marks, and what that says of their constituents."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from lrs.native.arrays import Floats, Integers

REACH = 2.0
"""A habit is a natural logarithm against chance. Beyond this, one is no stronger for being more extreme."""
SELDOM = -0.9
"""A class with less than this of rare words is closed. One that ends phrases as seldom is functional."""
LINKING = 0.2
"""A functional class takes whole phrases, like a preposition, if this share of next words is functional."""
JOINER = "hyphen"


class Places(NamedTuple):
    """For each word or class, its uses: all, first in a phrase, last in one, and as a rare word."""

    uses: Floats
    first: Floats
    last: Floats
    rare: Floats

    def of_classes(self, classes: Integers) -> "Places":
        """Given each word's class."""
        return Places(*np.array([np.bincount(classes, counts) for counts in self], float))

    def odds(self, prior: Floats | float = 0.0, weight: Floats | float | None = None) -> Floats:
        """A row each for beginning, ending and rarity, drawn to `prior` by `weight` imaginary uses."""
        seen = np.array(self[1:])
        chance = (seen.sum(axis=1, keepdims=True) + 1) / self.uses.sum()
        weight = 1 / chance if weight is None else weight
        return np.log((seen / chance + weight * np.exp(prior)) / (self.uses + weight))


class Habits:
    """Of phrases whose heads come first. `pairs` counts the classes that are next to each other in them."""

    def __init__(self, names: Collection[str], places: Places, pairs: Mapping[tuple[str, str], int]) -> None:
        rows = np.where(np.array(places[1:]), places.odds(), -REACH).clip(-REACH, REACH).tolist()
        self._begins, self._ends, self._open = (dict(zip(names, row, strict=True)) for row in rows)
        uses = dict(zip(names, places.uses.tolist(), strict=True))
        functional = {name for name in names if max(self._ends[name], self._open[name]) < SELDOM}
        followed = Counter[str]()
        for (first, second), count in pairs.items():
            followed[first] += count * (second in functional)
        self._links = {name for name in functional if followed[name] > LINKING * uses[name]}
        self._clinging = functional - self._links | {JOINER}

    def clings(self, name: str) -> bool:
        """Whether it leans on a word, like an article or a clitic. What follows it is then no constituent."""
        return name in self._clinging

    def binds(self, first: str, second: str, bound: float) -> bool:
        """Whether the two stay in one chunk, as their habits say no more than `bound` for a break."""
        if self.clings(first) or second == JOINER:
            return True
        evidence = self._ends[first] + self._begins[second] - (self._open[first] + self._ends[second]) / 2
        return first not in self._links and evidence <= bound

    def governs(self, name: str) -> bool:
        """Whether it opens phrases and is no function word, like a verb. Its chunk is then no constituent."""
        return self._begins[name] > 0 and self._open[name] > SELDOM
