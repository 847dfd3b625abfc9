"""The control strategies of §7, which §7.2 gives to this interface."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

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


class Roles(NamedTuple):
    """The classes in order of entropy, cut where specialization stopped."""

    specialized: list[str]
    stable: list[str]
    """The only ones that take part in rule generation."""


def roles(entropies: Mapping[str, float], can_specialize: Callable[[str], bool]) -> Roles:
    """Steps (b)–(d): from the lowest entropy up, specialize until a class cannot be."""
    order = sorted(entropies, key=lambda name: round(entropies[name], 9))
    cut = next((index for index, name in enumerate(order) if not can_specialize(name)), len(order))
    return Roles(order[:cut], order[cut:])
