"""Absent rules fitted together, to first order, without parsing again.

With rules r at probabilities θ, sentence s becomes 1 + Σ θ_r g_rs times as probable, for the lifts g. Each
class's other rules give up that much of their probability.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lrs.native.arrays import Floats, Integers

CAUTION = 1.5
"""The standard errors that are taken off a rule's gain: among so many, some fit a few sentences by chance."""
PASSES = 30
MOST_WINNERS = 60
ALTERNATIVES = 30
RIVALRY = 0.5
"""A rival is a rule that would supply this share of what the winner does."""


class Alternative(NamedTuple):
    """One way to fill a gap, beside the rules that fill the others."""

    row: int
    gain: float
    """Net of its cost."""
    probability: float


@dataclass(frozen=True)
class Field:
    """Candidates, a row of lifts to each."""

    lifts: sparse.csr_array
    weights: Floats
    """How many sentences each column stands for."""
    left: Integers
    uses: Floats
    """Of each class."""
    costs: Floats
    caution: float = CAUTION

    def only(self, rows: Integers) -> "Field":
        """Some of the candidates."""
        return replace(self, lifts=self.lifts[rows], left=self.left[rows], costs=self.costs[rows])

    @cached_property
    def _row(self) -> Integers:
        return np.repeat(np.arange(len(self.left)), np.diff(self.lifts.indptr))

    def _summed(self, values: Floats) -> Floats:
        return np.bincount(self._row, values, len(self.left)).astype(float)

    def ratios(self, shares: Floats) -> Floats:
        """How many times as probable the candidates together make each sentence."""
        return 1.0 + np.bincount(
            self.lifts.indices, shares[self._row] * self.lifts.data, len(self.weights)
        ).astype(float)

    def applied(self, shares: Floats, given: Floats | None = None) -> Floats:
        """How often each would be used alone, or beside the rules that give those ratios."""
        columns, own = self.lifts.indices, shares[self._row] * self.lifts.data
        return self._summed(self.weights[columns] * own / (own + (1 if given is None else given[columns])))

    def alone(self, given: Floats | None = None) -> tuple[Floats, Floats]:
        """Each one's net gain at its best probability, and that probability."""
        shares, uses, columns = np.full(len(self.left), 0.1), self.uses[self.left], self.lifts.indices
        for _ in range(6):
            applied = self.applied(shares, given)
            shares = np.maximum(applied / (applied + uses + 1), 1e-12)
        ratios = shares[self._row] * self.lifts.data / (1 if given is None else given[columns])
        each = self.weights[columns] * np.log2(1 + ratios)
        saved = (
            self._summed(each) - self.caution * np.sqrt(self._summed(each**2)) + uses * np.log2(1 - shares)
        )
        return (saved - self.costs).round(3), shares

    def fitted(self, shares: Floats, passes: int) -> Floats:
        """By expectation-maximization, each paying for its cost out of its uses."""
        columns = self.lifts.indices
        for _ in range(passes):
            own = shares[self._row] * self.lifts.data
            applied = self._summed(self.weights[columns] * own / self.ratios(shares)[columns])
            applied *= applied / (applied + self.costs / 20)
            shares = applied / (self.uses + np.bincount(self.left, applied, len(self.uses)) + 1)[self.left]
        return shares

    def leads(self, shares: Floats) -> NDArray[np.bool_]:
        """Whether each does more for some sentence than all the rest."""
        own = shares[self._row] * self.lifts.data
        return self._summed((2 * own > self.ratios(shares)[self.lifts.indices]).astype(float)) > 0

    def losses(self, shares: Floats) -> Floats:
        """The net bits that would go with each, if the others stayed as they are."""
        columns, ratios = self.lifts.indices, self.ratios(shares)[self.lifts.indices]
        each = self.weights[columns] * np.log2(
            ratios / np.maximum(ratios - shares[self._row] * self.lifts.data, 1)
        )
        saved = self._summed(each) - self.caution * np.sqrt(self._summed(each**2))
        return (saved + self.uses[self.left] * np.log2(1 - shares) - self.costs).round(3)


def winners(field: Field) -> Iterator[tuple[list[Alternative], Integers]]:
    """For each separate gap, the greatest first: its alternatives, the best first, and the sentences that it
    affects."""
    if not len(field.left):
        return
    shares = field.fitted(field.alone()[1] / 100, PASSES)
    rows = np.flatnonzero(shares * field.uses[field.left] + shares > 1e-3)
    rows, shares = _pruned(field, rows, shares[rows])
    for _ in range(2):
        for row in rows.tolist():  # Each gives way to any rule that does better in its place.
            at = int(np.flatnonzero(rows == row)[0])
            gains, own = field.alone(_without(field, rows, shares, at))
            gains[np.delete(rows, at)] = -np.inf
            rows[at], shares[at] = gains.argmax(), own[gains.argmax()]
        rows, shares = _pruned(field, rows, shares)
    if not len(rows):
        return
    chosen = field.only(rows)
    with_all = field.alone(chosen.ratios(shares))[0] + field.costs
    order = np.argsort(-chosen.losses(shares), kind="stable")
    for at in order[_are_separate(chosen, shares)[order]].tolist():
        others = _without(field, rows, shares, at)
        gains, own = field.alone(others)
        supplied = gains + field.costs - np.maximum(with_all, 0)
        rivals = np.flatnonzero(
            (supplied >= RIVALRY * supplied[rows[at]]) & ~np.isin(np.arange(len(gains)), rows)
        )
        best = [
            int(rows[at]),
            *rivals[np.argsort(-gains[rivals], kind="stable")][: ALTERNATIVES - 1].tolist(),
        ]
        cells = chosen.lifts[[at]].tocoo()
        users = cells.col[shares[at] * cells.data > others[cells.col]]
        yield [Alternative(row, float(gains[row]), float(f"{own[row]:.6g}")) for row in best], users


def _are_separate(field: Field, shares: Floats) -> NDArray[np.bool_]:
    """A rule must wait for the next search if it mostly mends what others do, that cost less for their gain.

    It may only be mopping up where one of those is needed twice, which lifts cannot show.
    """
    own, kept = field.alone()[0] + field.costs, np.zeros(len(shares), bool)
    for at in np.argsort((field.costs / np.maximum(own, 1)).round(6), kind="stable").tolist():
        kept[at] = field.alone(field.ratios(shares * kept))[0][at] + field.costs[at] >= RIVALRY * own[at]
    return kept


def _without(field: Field, rows: Integers, shares: Floats, at: int) -> Floats:
    return field.only(rows).ratios(shares * (np.arange(len(rows)) != at))


def _pruned(field: Field, rows: Integers, shares: Floats) -> tuple[Integers, Floats]:
    """Drop the least useful, a few at a time, and let the others take over."""
    while len(rows):
        chosen = field.only(rows)
        shares = chosen.fitted(shares, 3)
        losses = chosen.losses(shares)
        if (losses > 0).all() and (twins := np.flatnonzero(~chosen.leads(shares))).size:
            losses[twins[losses[twins].argmin()]] = 0  # Its loss assumes that its twins would not make it up.
        idle = max(int((losses <= 0).sum()), len(rows) - MOST_WINNERS)
        if not idle:
            break
        kept = np.sort(np.argsort(losses, kind="stable")[1 + idle // 5 :])
        rows, shares = rows[kept], shares[kept]
    return rows, shares
