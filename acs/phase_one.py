"""From incidence to connections, as §8.1 prints it (Phase 1, Parts 2–5)."""

from typing import NamedTuple

import numpy as np

from acs.arrays import Incidence, Indices, Matrix, as_incidence
from acs.connection import connections


class Coincidence(NamedTuple):
    """What Parts 3–5 make of a frequency matrix."""

    kept: Indices
    """The objects that coincide with another. The matrices are in this order."""
    normalised: Matrix
    connection: Matrix


def frequency(incidence: Incidence) -> Matrix:
    """Part 2: fᵢⱼ = l(i,j), the number of properties (strings) that objects (classes) i and j share."""
    return connections(as_incidence(incidence) > 0, "cooccurrence")


def reduction(frequencies: Matrix) -> Indices:
    """Part 3: the objects that are left once those that coincide with no other are deleted."""
    coincide = frequencies != 0
    np.fill_diagonal(coincide, False)
    return np.flatnonzero(coincide.any(axis=1))


def normalisation(frequencies: Matrix) -> Matrix:
    """Part 4: nᵢⱼ = fᵢⱼ / fⱼⱼ."""
    own = frequencies.diagonal()
    return np.divide(frequencies, own, out=np.zeros(frequencies.shape), where=own > 0)


def coincidence(frequencies: Matrix) -> Coincidence:
    """Parts 3–5. The last is cᵢⱼ = Σₖ min(nᵢₖ, nⱼₖ), which compares the rows of N."""
    kept = reduction(frequencies)
    normalised = normalisation(frequencies[np.ix_(kept, kept)])
    return Coincidence(kept, normalised, connections(normalised, "minima"))
