"""Precision, recall and F1."""

from typing import NamedTuple


class Agreement(NamedTuple):
    """How many brackets, cuts or other things agree. The three ratios are percentages."""

    matched: int = 0
    gold: int = 0
    predicted: int = 0

    @property
    def precision(self) -> float:
        """The share of what was predicted that is right."""
        return 100 * self.matched / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        """The share of the gold that was found."""
        return 100 * self.matched / max(self.gold, 1)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 200 * self.matched / max(self.gold + self.predicted, 1)
