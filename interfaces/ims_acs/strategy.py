"""The control strategies of §7, which §7.2 gives to this interface."""

import math
from collections.abc import Callable, Mapping
from itertools import groupby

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
    """Step (a): the entropy of the connections among one class's places, given as places × rules.

    The "convenient logarithmic base" (§3) is the number of connections, each place's with itself included.
    So any class has 1 if its places are alike, and ½ if no two share a rule. In bits, the entropy would
    mostly count the places.
    """
    connection = acs.connections(acs.normalised_rows(application), "minima")
    return (
        round(acs.entropy(connection.ravel()) / math.log2(connection.size), 9) if len(connection) > 1 else 1.0
    )


def to_specialize(entropies: Mapping[str, float], can_specialize: Callable[[str], bool]) -> list[str]:
    """Steps (b) and (c): the classes from the lowest entropy up, until one cannot be specialized.

    Classes of equal entropy are reached together, so that their order in the grammar decides nothing.
    """
    found: list[str] = []
    for _, group in groupby(sorted(entropies, key=entropies.__getitem__), entropies.__getitem__):
        tied = list(group)
        found += (yielding := list(filter(can_specialize, tied)))
        if yielding != tied:
            break
    return found
