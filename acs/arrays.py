"""The arrays that ACS works on, and the checks that they pass on the way in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from acs.errors import AcsError

Matrix = NDArray[np.float64]
Vector = NDArray[np.float64]
Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]
Membership = NDArray[np.bool_]
"""Clumps × objects: whether each clump holds each object."""
Incidence = Any
"""Objects × properties, binary or frequencies: whatever NumPy takes for a matrix, or a sparse one."""

MAX_OBJECTS = 20_000
"""Connections are dense, at 8 bytes for each pair of objects."""
MAX_VALUE = 1e100
"""Sums of squares of such values cannot overflow."""


def as_incidence(incidence: Incidence) -> sparse.csr_array:
    """A copy with sorted indices and no stored zero, in float64: a product of small integers wraps round."""
    try:
        values = incidence if sparse.issparse(incidence) else np.asarray(incidence, dtype=np.float64)
    except (TypeError, ValueError):
        raise AcsError("incidence data must be a rectangular array of numbers") from None
    if values.ndim != 2:
        raise AcsError("incidence data must have two dimensions, objects and properties")
    rows = sparse.csr_array(values.astype(np.float64))
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if not ((rows.data > 0) & (rows.data <= MAX_VALUE)).all():
        raise AcsError(f"incidence data must lie between 0 and {MAX_VALUE:g}")
    return rows


def as_connection(connection: Any) -> Matrix:
    """A square, symmetric, finite matrix, copied only if its type or layout is another."""
    values = connection.toarray() if sparse.issparse(connection) else connection
    matrix = np.ascontiguousarray(values, dtype=np.float64)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise AcsError("a connection matrix must be square")
    if not np.isfinite(matrix).all():
        raise AcsError("connections must be finite")
    if not (np.array_equal(matrix, matrix.T) or np.allclose(matrix, matrix.T, rtol=1e-12, atol=0)):
        raise AcsError("a connection matrix must be symmetric")
    return matrix


def members(clumps: Membership) -> list[tuple[int, ...]]:
    """The objects of each clump, in ascending order."""
    return [tuple(np.flatnonzero(clump).tolist()) for clump in clumps]


def masks(groups: list[tuple[int, ...]], objects: int) -> Membership:
    """The inverse of `members`."""
    clumps = np.zeros((len(groups), objects), dtype=np.bool_)
    for clump, group in zip(clumps, groups, strict=True):
        clump[list(group)] = True
    return clumps


def renumbered(groups: list[tuple[int, ...]], chosen: Mask) -> list[tuple[int, ...]]:
    """Groups of some chosen objects, by their positions among all the objects."""
    positions = np.flatnonzero(chosen).tolist()
    return [tuple(positions[x] for x in group) for group in groups]


def first_alike(masks: Membership) -> Indices:
    """For each row, the first row that is equal to it."""
    seen: dict[bytes, int] = {}
    packed = np.packbits(masks, axis=1)
    return np.array([seen.setdefault(row.tobytes(), i) for i, row in enumerate(packed)], dtype=np.int64)
