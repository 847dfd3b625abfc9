"""Trees analysed into semes: the construct-builder's inventory under application."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from lrs.native.arrays import Floats, Integers
from lrs.semantic.fragments import spelled
from sls.constructs.builder import Joint, Pairs
from sls.constructs.semes.kernels import OPEN, Trie, analyse, derive
from sls.constructs.semes.units import Seme, Tagmemes

RESERVE = 0.02
"""A unit keeps this share of its uses for itself, however many semes have taken it in."""
LARGEST = 60
"""The most units and places in one seme."""


@dataclass(frozen=True, eq=False)
class Semes:
    """Semes with their counts. A tree is made by applying one after another, at the leftmost open place."""

    tagmemes: Tagmemes
    counts: Mapping[int, float]

    @classmethod
    def plain(cls, tagmemes: Tagmemes) -> Self:
        """Each unit is a seme: the plain treebank grammar."""
        units = np.flatnonzero(tagmemes.unit_uses).tolist()
        numbers = [tagmemes.number((unit, *[OPEN] * tagmemes.degrees[unit])) for unit in units]
        return cls(tagmemes, dict(zip(numbers, tagmemes.unit_uses[units].tolist(), strict=True)))

    @cached_property
    def probabilities(self) -> dict[int, float]:
        """Of each seme, among those that begin with the same syntactic class."""
        tagmemes = self.tagmemes
        simple = tagmemes.unit_uses[tagmemes.unit_uses > 0]
        numbers = [
            *range(len(simple)),
            *(n for n, count in self.counts.items() if n >= len(simple) and count > 0),
        ]
        weights = np.array([max(self.counts.get(number, 0.0), 0.0) for number in numbers], float)
        weights[: len(simple)] += RESERVE * simple
        labels = tagmemes.bank.applications.lefts[[tagmemes.semes[number][0] for number in numbers]]
        return dict(zip(numbers, (weights / np.bincount(labels, weights)[labels]).tolist(), strict=True))

    @cached_property
    def _trie(self) -> Trie:
        states: dict[tuple[int, int], int] = {}
        ends = []
        for number in self.probabilities:
            state = 0
            for unit in self.tagmemes.semes[number]:
                state = states.setdefault((state, unit), len(states) + 1)
            ends.append(state)
        sources, units = np.array(list(states), np.int64).T
        order = np.lexsort((units, sources))
        seme, bits = np.full(len(states) + 1, -1), np.zeros(len(states) + 1)
        seme[ends], bits[ends] = (
            list(self.probabilities),
            -np.log2(list(self.probabilities.values())).round(9),
        )
        return Trie(
            np.searchsorted(sources[order], np.arange(len(states) + 2)), units[order], order + 1, seme, bits
        )

    def analysed(self, trees: Integers) -> tuple[float, Integers]:
        """The bits of some trees, and their best derivations as rows of (seme, seme above, its place)."""
        nodes, semes = self.tagmemes.bank.applications.nodes, self.tagmemes.semes
        best = np.empty(len(nodes.rule), np.int64)
        bits = analyse(self._trie, self.tagmemes.units, nodes, trees, best)
        starts, listed = np.cumsum([0, *map(len, semes)]), np.fromiter(chain.from_iterable(semes), np.int64)
        return round(math.fsum(bits), 3), derive(starts, listed, nodes, trees, best)

    @cached_property
    def training(self) -> tuple[float, Integers]:
        return self.analysed(self.tagmemes.bank.slices.training)

    @cached_property
    def description_bits(self) -> float:
        tagmemes = self.tagmemes
        return round(
            self.training[0] + math.fsum(tagmemes.bits(tagmemes.semes[n]) for n in self.probabilities), 3
        )

    @cached_property
    def validation_bits(self) -> float:
        return self.analysed(self.tagmemes.bank.slices.validation)[0]

    @property
    def size(self) -> int:
        return len(self.counts)

    @cached_property
    def applications(self) -> tuple[Integers, Integers, Integers, Integers]:
        """Step (b): the seme above, its place, the seme that is applied there, and how often."""
        rows = self.training[1]
        second, first, place = rows[(rows >= 0).all(axis=1)].T
        keys, counts = np.unique((first << 12 | place) << 25 | second, return_counts=True)
        return keys >> 37, keys >> 25 & 0xFFF, keys & 0x1FFFFFF, counts

    @property
    def incidence(self) -> Floats:
        return self.applications[3].astype(float)

    def neighbours(self) -> Pairs:
        semes = self.tagmemes.semes
        found = np.array(self.applications)[:, self.applications[3] > 1].T.tolist()
        return self._pairs(
            [row for row in found if len(semes[row[0]]) + len(semes[row[2]]) <= LARGEST], apart=True
        )

    def parts(self) -> Pairs:
        tagmemes, found = self.tagmemes, []
        for number, count in self.counts.items():
            seme = tagmemes.semes[number]
            for place in (place for place in range(1, len(seme)) if seme[place] != OPEN):
                end = tagmemes.end(seme, place)
                first, second = (*seme[:place], OPEN, *seme[end:]), seme[place:end]
                found.append([tagmemes.number(first), place, tagmemes.number(second), count])
        return self._pairs(found, apart=False)

    def _pairs(self, found: Sequence[Sequence[Any]], apart: bool) -> Pairs:
        tagmemes, semes, lefts = self.tagmemes, self.tagmemes.semes, self.tagmemes.bank.applications.lefts
        first, place, second, together = np.array(found, float).reshape(-1, 4).astype(np.int64).T
        uses, labels = np.zeros(len(semes)), lefts[[seme[0] for seme in semes]]
        uses[list(self.counts)] = list(self.counts.values())
        added = 0 if apart else together
        cost = np.array([tagmemes.bits(self._whole(*row[:3])) for row in found])
        for part in (first, second):
            cost -= (uses[part] + added == together) * np.array(
                [tagmemes.bits(semes[n]) for n in part.tolist()]
            )
        room = np.bincount(labels, uses).astype(float)[labels[second]] + added
        return Pairs(
            first,
            place,
            second,
            together.astype(float),
            uses[first] + added,
            uses[second] + added,
            room,
            cost,
        )

    def _whole(self, first: int, place: int, second: int) -> Seme:
        above = self.tagmemes.semes[first]
        return (*above[:place], *self.tagmemes.semes[second], *above[place + 1 :])

    def names(self, joint: Joint) -> tuple[str, str, str]:
        semes = self.tagmemes.semes[joint.first], self.tagmemes.semes[joint.second], self._whole(*joint[:3])
        first, second, whole = (spelled(self.tagmemes.tree(seme)) for seme in semes)
        return first, second, whole

    def touches(self, joint: Joint) -> frozenset[Any]:
        return frozenset({self._whole(*joint[:3])})

    def rejoined(self, joints: Sequence[Joint]) -> Self:
        """The counts move with the joints. Then the trees are analysed afresh, and the semes recounted."""
        counts = defaultdict(float, self.counts)
        together = {tuple(row[:3]): row[3] for row in np.array(self.applications).T.tolist()}
        for joint in joints:
            whole = self.tagmemes.number(self._whole(*joint[:3]))
            moved = together.get(joint[:3], 0) if joint.closed else -counts[whole]
            counts[whole] += moved
            for part in (joint.first, joint.second):
                # Joints compete for the same uses, so a part is never left with less than a tenth of its own.
                counts[part] = max(counts[part] - moved, self.counts.get(part, 0) // 10)
        for joint in joints:
            if not joint.closed:
                counts[self.tagmemes.number(self._whole(*joint[:3]))] = 0
        used = type(self)(self.tagmemes, counts).training[1][:, 0]
        numbers, uses = np.unique(used[used >= 0], return_counts=True)
        return type(self)(self.tagmemes, dict(zip(numbers.tolist(), uses.tolist(), strict=True)))
