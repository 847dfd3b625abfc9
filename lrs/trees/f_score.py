"""Precision, recall and F1."""

import math
from typing import NamedTuple


class Agreement(NamedTuple):
    """How many brackets, cuts or other things agree. The ratios are percentages, or NaN of none."""

    matched: int = 0
    gold: int = 0
    predicted: int = 0

    @property
    def precision(self) -> float:
        """The share of what was predicted that is right."""
        return self._ratio(self.predicted)

    @property
    def recall(self) -> float:
        """The share of the gold that was found."""
        return self._ratio(self.gold)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self._ratio((self.gold + self.predicted) / 2)

    def _ratio(self, whole: float) -> float:
        return 100 * self.matched / (whole or 1) if self.gold or self.predicted else math.nan
