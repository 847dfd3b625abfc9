"""The search for GR-clumps: scan the objects, move each by the sign of its bias, stop when none moves.

The bias is 2·C(x, A) − C(x, U), so the kernels keep C(x, A) up to date and a move costs one row of C.
Chance connections are a product dᵢdⱼ, so they cost one more running sum and leave a sparse C sparse.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from acs.arrays import Matrix, Membership, Vector
from acs.compiling import allocating, kernel
from acs.connection import chance_factors

TIE = 1e-12
"""A bias within this share of an object's connections is zero, but for rounding."""
TILE = 256
"""A square of the matrix with this side stays in a core's cache while a batch of starts uses it."""
FEW = 8
"""So few moves in a tile are quicker added as whole rows."""
BATCH = 256
LARGE = 1024
"""With more objects than this, a kernel that suits the matrix repays its compilation."""
SPARSE = 0.1
"""Below this density, following a row's entries beats adding the whole row."""


class Balance(NamedTuple):
    """What each object's connection to a clump is weighed against."""

    factors: Vector
    """The chance connection of two objects is the product of theirs."""
    levels: Vector
    """The connection to the clump, less chance, at which the bias is zero."""


class Rounded(NamedTuple):
    """A matrix in fixed point. The search is bound by memory, so half the bytes is twice the speed."""

    rows: Any
    units: Vector
    """What 1 stands for in each column."""
    slack: Vector
    """The most that rounding can add to a sum down each column. A closer call is decided by `exact`."""
    totals: Any
    exact: Matrix


def settle(connection: Matrix, splits: Membership, chance: bool, workers: int | None) -> Membership:
    """Where each split comes to rest. That depends neither on the batches nor on the workers."""
    n = len(connection)
    degrees, weights = _row_sums(connection)
    factors = chance_factors(degrees) if chance else np.zeros(n)
    balance = Balance(factors, (degrees - factors * (factors.sum() - factors) - TIE * weights) / 2)
    rows: Any
    if n > LARGE and np.count_nonzero(connection) < SPARSE * n * n:
        entries = sparse.vstack([sparse.csr_array(band) for _, band in _bands(connection)], "csr")
        search = _settle_sparse
        rows = entries.indptr.astype(np.uint64), entries.indices.astype(np.uint32), entries.data
    else:
        search, rows = _settle_dense, _rounded(connection, weights)
    settled = np.array(splits, order="C")
    batches = [settled[low : low + BATCH] for low in range(0, len(splits), BATCH)]
    if workers == 1 or len(batches) < 2:
        for batch in batches:
            search(rows, balance, batch)
    else:
        with ThreadPoolExecutor(workers or os.cpu_count()) as pool:
            list(pool.map(lambda batch: search(rows, balance, batch), batches))
    return settled


def _bands(connection: Matrix) -> Iterator[tuple[slice, Matrix]]:
    """Copies of some rows at a time, with the diagonal zeroed."""
    for low in range(0, len(connection), TILE):
        band = connection[low : low + TILE].copy()
        np.fill_diagonal(band[:, low:], 0.0)
        yield slice(low, low + TILE), band


def _row_sums(connection: Matrix) -> tuple[Vector, Vector]:
    degrees, weights = np.zeros((2, len(connection)))
    for where, band in _bands(connection):
        degrees[where], weights[where] = band.sum(axis=1), np.abs(band).sum(axis=1)
    return degrees, weights


def _rounded(connection: Matrix, weights: Vector) -> Rounded:
    n = len(connection)
    units = np.ldexp(1.0, np.maximum(np.frexp(weights)[1] - 30, -1070))  # Powers of 2 keep counts exact.
    kind: Any = np.int32
    if n > LARGE and weights.max() < 2**15 and all((row == np.rint(row)).all() for row in connection):
        units, kind = np.ones(n), np.int16
    rows, slack = np.empty((n, n), kind), np.zeros(n)
    for where, band in _bands(connection):
        band /= units
        rows[where] = np.rint(band)
        slack += np.abs(band - rows[where]).sum(axis=0)
    return Rounded(rows, units, slack * units, rows.sum(axis=0, dtype=kind), connection)


@allocating
def _settle_sparse(rows: Any, balance: Balance, clumps: Membership) -> None:
    starts, objects, values = rows
    factors, levels = balance
    n = clumps.shape[1]
    for clump in clumps:
        inside, held, mass = np.zeros(n), np.zeros(n, np.bool_), 0.0
        first = moved = True
        while moved:
            moved = first
            for x in range(n):  # The first scan only moves from the empty set to the start.
                needed = levels[x] + factors[x] * (mass - factors[x] * held[x])
                wanted = clump[x] if first else inside[x] >= needed
                if wanted != held[x]:
                    held[x] = clump[x] = wanted
                    moved, sign = True, 2.0 * wanted - 1.0
                    for cell in range(starts[x], starts[x + 1]):
                        inside[objects[cell]] += sign * values[cell]
                    mass += sign * factors[x]
            first = False


def _settle_dense(matrix: Rounded, balance: Balance, clumps: Membership) -> None:
    """The first scan moves to each start from the empty set or the universe, whichever is nearer."""
    count, n = clumps.shape
    full = 2 * clumps.sum(axis=1) > n
    held, inside = np.repeat(full[:, None], n, axis=1), np.outer(full, matrix.totals)
    notes = np.empty((count, TILE), np.uint32), *np.zeros((2, count), np.int64)
    _scan_in_step(matrix, balance, (clumps, held, inside, full * balance.factors.sum()), notes)


@kernel
def _scan_in_step(matrix: Rounded, balance: Balance, splits: Any, notes: Any) -> None:
    """All the starts scan a tile of objects together, and the other tiles learn of its moves afterwards."""
    clumps, held, inside, masses = splits
    movers, moves, last_move = notes
    count, n = clumps.shape
    scan = latest = 0
    while latest >= scan - 1:
        for low in range(0, n, TILE):
            high = min(low + TILE, n)
            for p in range(count):
                moves[p] = 0
                if last_move[p] >= scan - 1:
                    split = clumps[p], held[p], inside[p], movers[p]
                    moves[p], masses[p] = _scan(matrix, balance, split, masses[p], low, high, scan == 0)
                if moves[p]:
                    last_move[p] = latest = scan
                if 0 < moves[p] <= FEW:
                    _add_rows(matrix.rows, movers[p, : moves[p]], held[p], inside[p], 0, low)
                    _add_rows(matrix.rows, movers[p, : moves[p]], held[p], inside[p], high, n)
            for other in range(0, n, TILE):
                for p in range(count):
                    if moves[p] > FEW and other != low:
                        end = min(other + TILE, n)
                        _add_rows(matrix.rows, movers[p, : moves[p]], held[p], inside[p], other, end)
        scan += 1


@kernel
def _scan(
    matrix: Rounded, balance: Balance, split: Any, mass: float, low: int, high: int, first: bool
) -> tuple[int, float]:
    """Move the objects of one tile, and list those that moved."""
    rows, units, slack, _, exact = matrix
    factors, levels = balance
    clump, held, inside, movers = split
    tile = range(np.uint64(low), np.uint64(high))
    moves = 0
    for x in tile:
        wanted = clump[x]
        if not first:
            needed = levels[x] + factors[x] * (mass - factors[x] * held[x])
            connected = inside[x] * units[x]
            if abs(connected - needed) < slack[x]:
                connected = 0.0
                for y in range(np.uint64(len(held))):
                    connected += exact[x, y] * (held[y] and y != x)
            wanted = connected >= needed
        if wanted != held[x]:
            held[x] = clump[x] = wanted
            sign = 2 * wanted - 1
            for y in tile:
                inside[y] += sign * rows[x, y]
            mass += sign * factors[x]
            movers[moves] = x
            moves += 1
    return moves, mass


@kernel
def _add_rows(rows: Any, movers: Any, held: Any, inside: Any, low: int, high: int) -> None:
    """Add or subtract part of each mover's row, four to a pass. Unsigned indices let loops be vectorised."""
    columns = range(np.uint64(low), np.uint64(high))
    fours = len(movers) // 4 * 4
    for k in range(0, fours, 4):
        a, b, c, d = movers[k], movers[k + 1], movers[k + 2], movers[k + 3]
        s, t, u, v = 2 * held[a] - 1, 2 * held[b] - 1, 2 * held[c] - 1, 2 * held[d] - 1
        for y in columns:
            inside[y] += s * rows[a, y] + t * rows[b, y] + u * rows[c, y] + v * rows[d, y]
    for k in range(fours, len(movers)):
        a = movers[k]
        s = 2 * held[a] - 1
        for y in columns:
            inside[y] += s * rows[a, y]
