"""The control strategies of §7, which §7.2 gives to this interface."""

from collections.abc import Callable, Mapping
from itertools import takewhile

import acs
from acs.arrays import Incidence

LEAST_K = 0.5


def degree_of_generalization(previous_entropy: float, entropy: float) -> float:
    """The K-clumping parameter. At 1 the K-clumps are the component sets, so the operation is identification.

    Rising entropy calls for reorganization, and a greater rise for a greater one. The paper gives no formula:
    we take the ratio of the two perplexities.
    """
    return min(1.0, max(LEAST_K, round(2 ** (previous_entropy - entropy), 6)))


def class_entropy(application: Incidence) -> float:
    """Step (a): the entropy of the connections among one class's places, given as places × rules."""
    return acs.connection_entropy(acs.connections(acs.normalised_rows(application), "minima"))


def to_specialize(entropies: Mapping[str, float], can_specialize: Callable[[str], bool]) -> list[str]:
    """Steps (b) and (c): the classes from the lowest entropy up, until one cannot be specialized."""
    return list(takewhile(can_specialize, sorted(entropies, key=lambda name: round(entropies[name], 9))))
