"""How a class's rules are shared out when some of its uses go to a subclass, and what that saves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from lrs.grammar import Grammar, Rule
from sls.loop.description import CLASS_BITS, Vector, choice_bits, rule_bits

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


class Divider:
    """One class. `scale` is how many uses each counted one stands for."""

    def __init__(self, grammar: Grammar, rules: Sequence[Rule], scale: float = 1.0) -> None:
        self.weights = np.array([rule.probability for rule in rules])
        self._cost = np.array([rule_bits(grammar, rule.right) for rule in rules])
        self._learned = np.array([not rule.given for rule in rules])
        self._deferring, self._scale = rule_bits(grammar, ("",)), scale

    def copied(self, inside: Vector, outside: Vector) -> Division:
        """The subclass gets every rule, but for those that are plainly absent from it."""
        seen = np.stack([outside, inside])
        totals, whole = seen.sum(axis=1, keepdims=True), inside + outside
        due = totals * whole / totals.sum()
        absent = (seen < 0.02 * due) & ((due >= ABSENCE) | (self._learned & (whole > 0)))
        absent &= seen <= 1 + 0.002 * totals
        old, new = np.where(absent, 0.0, self._shares(seen))
        gain = self._saved(inside, outside) - self._cost[~absent.any(axis=0)].sum() - CLASS_BITS
        return Division(gain, old / (old.sum() or 1), new / (new.sum() or 1), 0.0)

    def deferring(self, inside: Vector, outside: Vector) -> Division | None:
        """The subclass lists the rules that it favours, and leaves the rest to its origin."""
        due = (outside + SMOOTHING * self.weights) * inside.sum() / (outside.sum() + SMOOTHING)
        due = (due * outside.sum() + inside * inside.sum()) / (outside.sum() + inside.sum())
        excess = xlogy(inside, inside / np.maximum(due, 1e-300)) - (inside - due)
        favoured = (inside > due) & (self._scale * excess / np.log(2) > self._cost)
        if not favoured.any() or not outside[~favoured].any():
            return None
        pooled = [np.append(side[favoured], side[~favoured].sum()) for side in (inside, outside)]
        old, new = self._shares(np.stack([outside, inside]))
        deferred = new[~favoured].sum() / old[~favoured].sum()
        own, old = np.maximum(new - deferred * old, 0.0) * favoured / new.sum(), old / old.sum()
        old[favoured & (outside == 0) & (due >= ABSENCE)] = 0.0
        gain = self._saved(*pooled) - self._cost[favoured & (old > 0)].sum() - self._deferring - CLASS_BITS
        return Division(gain, old / old.sum(), own, float(1 - own.sum()))

    def most(self, inside: Vector, outside: Vector) -> float:
        """No division gains more than this."""
        return self._scale * _information(inside, outside) - CLASS_BITS

    def best(self, inside: Vector, outside: Vector) -> Division:
        """Whichever saves more."""
        ways = filter(None, (self.copied(inside, outside), self.deferring(inside, outside)))
        return max(ways, key=lambda way: round(way.gain, 6))

    def _shares(self, seen: Vector) -> Vector:
        """The weights are shared out as the uses are, since they may come from more text than was counted."""
        whole, even = seen.sum(axis=0), seen.sum(axis=1, keepdims=True) / seen.sum()
        imaginary = SMOOTHING * np.maximum(self.weights, 1 / len(whole)) / even.min()
        return self.weights * (seen + imaginary * even) / (whole + imaginary)

    def _saved(self, inside: Vector, outside: Vector) -> float:
        """What a sample saves by chance is not scaled up."""
        saved = _information(inside, outside)
        chance = (np.count_nonzero(inside + outside) - 1) / np.log(4)
        return float(saved + (self._scale - 1) * max(saved - chance, 0.0))


def _information(inside: Vector, outside: Vector) -> float:
    return choice_bits(inside + outside) - choice_bits(inside) - choice_bits(outside)
