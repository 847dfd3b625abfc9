"""Connections between objects, by each measure of similarity (§2; §8.1, Phase 1, Part 5)."""

from typing import Any, Literal, get_args

import numpy as np
from scipy import sparse

from acs.arrays import MAX_OBJECTS, Incidence, Matrix, Vector, as_incidence
from acs.compiling import kernel
from acs.errors import AcsError

Measure = Literal["minima", "tanimoto", "cosine", "cooccurrence"]


def connections(incidence: Incidence, measure: Measure = "minima") -> Matrix:
    """The connection of every pair of rows, diagonal included. For rows a and b:

    minima        Σ min(a, b)
    tanimoto      Σ min(a, b) / Σ max(a, b), which on binary data is l(i,j) / (l(i) + l(j) − l(i,j))
    cosine        Σ ab / √(Σ a² Σ b²)
    cooccurrence  Σ ab, which on binary data is l(i,j)

    A row of zeros is connected to nothing, not even to itself.
    """
    if measure not in get_args(Measure):
        raise AcsError(f"unknown measure {measure!r}; choose from {', '.join(get_args(Measure))}")
    rows = as_incidence(incidence)
    if rows.shape[0] > MAX_OBJECTS:
        raise AcsError(f"ACS classifies at most {MAX_OBJECTS:,} objects, and there are {rows.shape[0]:,}")
    connection = _overlaps(rows, products=measure in ("cosine", "cooccurrence"))
    own = connection.diagonal().copy()
    root = np.sqrt(own)
    if measure in ("tanimoto", "cosine"):
        for i, row in enumerate(connection):  # A row at a time, so that no second matrix is held.
            whole = own[i] + own - row if measure == "tanimoto" else root[i] * root
            np.divide(row, whole, out=row, where=whole > 0)
    return connection


def less_chance(connection: Matrix) -> Matrix:
    """cᵢⱼ − dᵢdⱼ / Σd, d being the row sums: what is left once chance is allowed for. Not in the paper.

    The diagonal is zeroed before and after.
    """
    corrected = np.array(connection, dtype=np.float64)
    np.fill_diagonal(corrected, 0.0)
    factors = chance_factors(corrected.sum(axis=1))
    for low in range(0, len(factors), 64):
        corrected[low : low + 64] -= np.outer(factors[low : low + 64], factors)
    np.fill_diagonal(corrected, 0.0)
    return corrected


def chance_factors(degrees: Vector) -> Vector:
    """d / √Σd: the product of two objects' factors is their chance connection."""
    total = degrees.sum()
    return degrees / np.sqrt(total) if total > 0 else np.zeros_like(degrees)


def normalised_rows(incidence: Incidence) -> sparse.csr_array:
    """Each object's frequencies as shares of its total, so that common and rare objects can be alike."""
    rows = as_incidence(incidence)
    rows.data /= np.repeat(rows.sum(axis=1), np.diff(rows.indptr))
    return rows


def _overlaps(rows: sparse.csr_array, products: bool) -> Matrix:
    objects, properties = rows.shape
    if properties < 2**24 and rows.nnz > objects * properties / 10 and (rows.data == 1).all():
        dense = rows.astype(np.float32).toarray()  # Counts are exact, in whatever order BLAS adds them.
        return (dense @ dense.T).astype(np.float64)
    connection = np.zeros((objects, objects))
    _add_overlaps(_parts(rows), _parts(rows.tocsc()), products, connection)
    return connection


def _parts(matrix: Any) -> tuple[Any, Any, Any]:
    return matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data


@kernel
def _add_overlaps(rows: Any, columns: Any, products: bool, connection: Matrix) -> None:
    """Visit only the pairs that share a property, the lower triangle first."""
    row_starts, properties, row_values = rows
    column_starts, objects, column_values = columns
    for i in range(len(connection)):
        found = connection[i]
        for cell in range(row_starts[i], row_starts[i + 1]):
            shared, value = properties[cell], row_values[cell]
            for other in range(column_starts[shared], column_starts[shared + 1]):
                j = objects[other]
                if j > i:
                    break
                found[j] += value * column_values[other] if products else min(value, column_values[other])
        for k in range(i):
            connection[k, i] = found[k]
