"""How a class's rules are shared out when some of its uses go to a subclass, and what that saves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from lrs.grammar import Grammar, Rule
from sls.loop.description import CLASS_BITS, Vector, rule_bits

SMOOTHING = 2.0
"""Each side is smoothed toward the whole class by this many imaginary uses."""
ABSENCE = 4.0
"""A rule leaves a side only if it was due this many times there, and never came."""


class Division(NamedTuple):
    """The weights of a class's rules on each side. A zero leaves the rule out."""

    gain: float
    """Net of the rules that must be written twice."""
    old: Vector
    new: Vector
    deference: float
    """The weight with which the subclass is just its origin again, so that it need list only favourites."""

    @property
    def deferred(self) -> Vector:
        """For each rule, the share of its uses in the subclass that still go through the origin."""
        through = self.deference * self.old
        return through / np.maximum(self.new + through, 1e-300)


class Divider:
    """One class. `scale` is how many uses each counted one stands for."""

    def __init__(self, grammar: Grammar, rules: Sequence[Rule], scale: float = 1.0) -> None:
        self.weights = np.array([rule.probability for rule in rules])
        self._cost = np.array([rule_bits(grammar, rule.right) for rule in rules])
        self._learned = np.array([not rule.given and scale == 1 for rule in rules])
        """Such a rule keeps to the side that used it, if all its uses were counted."""
        self._deferring, self._scale = rule_bits(grammar, ("",)), scale

    def copied(self, inside: Vector, outside: Vector) -> Division:
        """The subclass gets every rule, but for those that are plainly absent from it."""
        seen = np.stack([outside, inside])
        totals, whole = seen.sum(axis=1, keepdims=True), inside + outside
        due = totals * whole / totals.sum()
        absent = (seen < 0.02 * due) & ((due >= ABSENCE) | (self._learned & (whole > 0)))
        absent &= seen <= 1 + 0.002 * totals
        old, new = np.where(absent, 0.0, _shares(seen, self.weights))
        gain = self._saved(seen, self.weights) - self._cost[~absent.any(axis=0)].sum() - CLASS_BITS
        return Division(gain, old / (old.sum() or 1), new / (new.sum() or 1), 0.0)

    def deferring(self, inside: Vector, outside: Vector) -> Division | None:
        """The subclass lists the rules that it favours, and leaves the rest to its origin as they are."""
        due = (outside + SMOOTHING * self.weights) * inside.sum() / (outside.sum() + SMOOTHING)
        due = (due * outside.sum() + inside * inside.sum()) / (outside.sum() + inside.sum())
        rules = np.flatnonzero(inside > due)
        seen, due = inside[rules], due[rules]
        # One use only brought the rule to notice, and says nothing of the uses that were not counted.
        excess = _excess(seen, due) + (self._scale - 1) * _excess(np.maximum(seen - 1, due), due)
        rules, due = rules[excess > self._cost[rules]], due[excess > self._cost[rules]]
        if not len(rules) or outside[rules].sum() == outside.sum():
            return None
        table = np.stack([outside, inside, self.weights])
        pooled = np.column_stack([table[:, rules], table.sum(axis=1) - table[:, rules].sum(axis=1)])
        stays, goes = _shares(pooled[:2], pooled[2])
        old, own = self.weights * stays[-1] / pooled[2, -1], np.zeros(len(inside))
        old[rules] = np.where((outside[rules] == 0) & (due >= ABSENCE), 0.0, stays[:-1])
        own[rules] = np.maximum(goes - goes[-1] / stays[-1] * stays, 0.0)[:-1] / goes.sum()
        gain = self._saved(pooled[:2], pooled[2]) - self._cost[rules] @ (old[rules] > 0) - self._deferring
        return Division(gain - CLASS_BITS, old / old.sum(), own, float(1 - own.sum()))

    def most(self, inside: Vector, outside: Vector) -> float:
        """No division gains more than this."""
        return self._scale * information(inside, outside) - CLASS_BITS

    def best(self, inside: Vector, outside: Vector) -> Division:
        """Whichever saves more."""
        ways = filter(None, (self.copied(inside, outside), self.deferring(inside, outside)))
        return max(ways, key=lambda way: round(way.gain, 6))

    def _saved(self, seen: Vector, weights: Vector) -> float:
        """In the uses that were not counted, each saves what a counted one does if it is left out."""
        whole, even = seen.sum(axis=0), seen.sum(axis=1, keepdims=True) / seen.sum()
        imaginary = _imaginary(weights, even)
        foreseen = (np.maximum(seen - 1, 0) / even + imaginary) / (np.maximum(whole - 1, 0) + imaginary)
        return information(*seen) + (self._scale - 1) * float((seen * np.log2(foreseen)).sum())


def _shares(seen: Vector, weights: Vector) -> Vector:
    """The weights are shared out as the uses are, since they may come from more text than was counted."""
    whole, even = seen.sum(axis=0), seen.sum(axis=1, keepdims=True) / seen.sum()
    imaginary = _imaginary(weights, even)
    return weights * (seen + imaginary * even) / (whole + imaginary)


def _imaginary(weights: Vector, even: Vector) -> Vector:
    return SMOOTHING * np.maximum(weights, 1 / len(weights)) / even.min()


def _excess(seen: Vector, due: Vector) -> Vector:
    """The bits that a rate of its own saves a rule."""
    return (xlogy(seen, seen / due) - (seen - due)) / np.log(2)


def information(inside: Vector, outside: Vector) -> float:
    """The bits saved on choosing rules, once each side has rates of its own."""
    used = inside > 0
    own, other, share = inside[used], outside[used], inside.sum() / (inside.sum() + outside.sum())
    nats = xlogy(own, own / (own + other)).sum() + xlogy(other, other / (own + other)).sum()
    return float(nats - xlogy(inside.sum(), share) - xlogy(outside.sum(), 1 - share)) / math.log(2)
