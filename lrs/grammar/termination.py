"""How likely a derivation is to end."""

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Grammar

_PLAIN_STEPS = 400
_NEWTON_STEPS = 200
_SETTLED = 1e-15
_FEW_CLASSES = 1_000
"""Up to here, even factors that fill in completely are cheap."""


def ending_probabilities(grammar: Grammar) -> NDArray[np.float64]:
    """For each of `classes`, the probability that expanding it at random ends in words.

    It is the least solution of z(A) = Σ p(A → α) Π z(B), over the classes B in α. Plain iteration from zero
    climbs to it, but slowly near the critical point, so Newton's method takes over if need be.
    """
    system = _System(grammar)
    ending = np.zeros(len(grammar.classes))
    for _ in range(_PLAIN_STEPS):
        ending, before = system.image(ending), ending
        if (ending - before <= _SETTLED * ending).all():
            return np.minimum(ending, 1.0)
    # Newton's method needs every class that can end to have begun to, and the others left out.
    while np.count_nonzero(following := system.image(ending)) > np.count_nonzero(ending):
        ending = following
    for _ in range(_NEWTON_STEPS):
        if (system.image(ending) - ending <= _SETTLED * ending).all():
            break
        step = system.newton_step(ending)
        if not np.isfinite(step).all():
            break
        ending = np.minimum(ending + np.maximum(step, 0.0), 1.0)
    return np.minimum(ending, 1.0)


class _System:
    """The right side of the equations, over the arrays of the rules and of their places."""

    def __init__(self, grammar: Grammar) -> None:
        index = grammar.class_index
        self.iterating = len(index) > _FEW_CLASSES
        self.words = np.zeros(len(index))
        """What each class has from its rules with no places."""
        lefts: list[int] = []
        shares, owners, classes = [], [], []
        for rule in grammar.rules:
            if places := [index[symbol] for symbol in rule.right if isinstance(symbol, str)]:
                owners += [len(lefts)] * len(places)
                classes += places
                lefts.append(index[rule.left])
                shares.append(rule.probability)
            else:
                self.words[index[rule.left]] += rule.probability
        self.lefts, self.owners, self.classes = (
            np.array(each, np.int64) for each in (lefts, owners, classes)
        )
        self.shares = np.array(shares)
        self.first_places = np.searchsorted(self.owners, np.arange(len(lefts)))

    def _terms(self, ending: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.shares * np.multiply.reduceat(ending[self.classes], self.first_places)

    def image(self, ending: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.words + np.bincount(self.lefts, self._terms(ending), len(ending))

    def newton_step(self, ending: NDArray[np.float64]) -> NDArray[np.float64]:
        """Solves (I - f'(z)) step = f(z) - z.

        Factoring takes cubic time where many classes call on each other, and there GMRES needs few steps.
        It is slow on long chains of classes, which factor easily.
        """
        from scipy import sparse
        from scipy.sparse.linalg import gmres, splu

        size, scale = len(ending), np.where(ending > 0, ending, 1.0)
        slopes = self._terms(ending)[self.owners] / scale[self.classes]
        jacobian = sparse.csc_array((slopes, (self.lefts[self.owners], self.classes)), (size, size))
        matrix, gap = sparse.eye_array(size, format="csc") - jacobian, self.image(ending) - ending
        if self.iterating:
            # In shares of z, so that a class which seldom ends is solved as exactly as the others.
            relative = sparse.diags_array(1 / scale) @ matrix @ sparse.diags_array(scale)
            shares, failed = gmres(
                relative, gap / scale, rtol=1e-12, atol=_SETTLED / 2, restart=100, maxiter=3
            )
            if not failed:
                return shares * scale
            self.iterating = False
        try:
            return splu(matrix).solve(gap)
        except RuntimeError:  # Singular: it has reached a critical solution.
            return np.full(size, np.nan)
