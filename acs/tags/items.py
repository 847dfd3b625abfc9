"""What is classified: words, or whole classes of them, with their bigrams and their spelling."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acs.tags.stream import Indices, Stream


class Cells(NamedTuple):
    """The non-zero cells of a table of counts, sorted by row and then by column."""

    rows: Indices
    columns: Indices
    counts: Indices


class Traits(NamedTuple):
    """A term over spelling: Σ weight · ln Γ(prior + the class's count of the trait), for every class."""

    cells: Cells
    """Item × trait."""
    priors: NDArray[np.float64]
    weights: NDArray[np.float64]


NO_TRAITS = Traits(Cells(*np.zeros((3, 0), np.int64)), np.zeros(0), np.zeros(0))


class Items(NamedTuple):
    """Items 0 to `size` − 1. In `bigrams`, item `size` is the sentence boundary."""

    size: int
    bigrams: Cells
    traits: Traits = NO_TRAITS


class Graph(NamedTuple):
    """Items as the kernels read them."""

    starts: Indices
    neighbours: NDArray[np.uint32]
    """From `starts[item]`: the items that follow it, then `size` + 1 + each item that precedes it."""
    counts: NDArray[np.int32]
    loops: Indices
    """How often each item follows itself. It is not among its own neighbours."""
    totals: Indices
    """For each item, how many bigrams it begins and how many it ends."""
    trait_starts: Indices
    traits: Indices
    trait_counts: Indices
    priors: NDArray[np.float64]
    weights: NDArray[np.float64]


def tally(rows: NDArray[np.integer], columns: NDArray[np.integer], counts: Indices | None = None) -> Cells:
    """Count (row, column) pairs, or add up their counts."""
    width = int(columns.max(initial=0)) + 1
    keys = rows.astype(np.int64) * width + columns
    if keys.max(initial=0) < 8 * len(keys):
        dense = np.bincount(keys, counts)
        distinct = np.flatnonzero(dense)
        sums = dense[distinct]
    elif counts is None:
        distinct, sums = np.unique(keys, return_counts=True)
    else:
        distinct, inverse = np.unique(keys, return_inverse=True)
        sums = np.bincount(inverse, counts)
    return Cells(*np.divmod(distinct, width), sums.astype(np.int64))


def items_of(stream: Stream, traits: Traits = NO_TRAITS) -> Items:
    """The words of a text."""
    return Items(stream.boundary, tally(stream.tokens[:-1], stream.tokens[1:]), traits)


def contracted(items: Items, classes: Indices, size: int | None = None) -> Items:
    """Each class as one item."""
    size = int(classes.max()) + 1 if size is None else size
    labels = np.append(classes, size)
    left, right, counts = items.bigrams
    owners, traits, shared = items.traits.cells
    cells = tally(classes[owners], traits, shared)
    return Items(size, tally(labels[left], labels[right], counts), items.traits._replace(cells=cells))


def most_frequent(items: Items, size: int) -> Items:
    """The first items alone, with only the bigrams among them and the boundary."""
    left, right, counts = items.bigrams
    kept = ((left < size) | (left == items.size)) & ((right < size) | (right == items.size))
    return Items(size, Cells(np.minimum(left[kept], size), np.minimum(right[kept], size), counts[kept]))


def grouped(groups: Indices, size: int) -> tuple[Indices, Indices]:
    """(starts, members): group g is `members[starts[g]:starts[g + 1]]`, in rising order."""
    # Sorting packed keys is several times faster than a stable argsort.
    members = np.sort(groups << 32 | np.arange(len(groups))) & 0xFFFFFFFF
    return np.append(0, np.cumsum(np.bincount(groups, minlength=size))), members


def graph_of(items: Items) -> Graph:
    """Index the bigrams from both ends."""
    left, right, counts = items.bigrams
    width = items.size + 1
    totals = np.stack([np.bincount(end, counts, width) for end in (left, right)], axis=1).astype(np.int64)
    loops = np.zeros(width, np.int64)
    apart = left != right
    loops[left[~apart]] = counts[~apart]
    left, right, counts = left[apart], right[apart], counts[apart]
    starts, order = grouped(np.concatenate([left, right]), width)
    neighbours = np.concatenate([right, left + width], dtype=np.uint32, casting="unsafe")[order]
    (owners, traits, shared), priors, weights = items.traits
    trait_starts = np.searchsorted(owners, np.arange(width))
    both = np.tile(counts.astype(np.int32), 2)[order]
    return Graph(starts, neighbours, both, loops, totals, trait_starts, traits, shared, priors, weights)


def information(items: Items, classes: Indices) -> float:
    """M(f), the average class mutual information in bits (equation 1), with the boundary in its own class."""
    left, right, counts = contracted(items._replace(traits=NO_TRAITS), classes).bigrams
    expected = np.bincount(left, counts)[left] * np.bincount(right, counts)[right] / counts.sum()
    return float((counts * np.log2(counts / expected)).sum() / counts.sum())
