"""From counts to probabilities, in such a way that the result is still a small, ordinary grammar.

A subclass gives up part of each count to the rules that all subclasses of its label have in common, and a
rare word gives up part of its count to its shape. Both become shared classes (`lrs.refined.folding`).
"""

from typing import NamedTuple

import numpy as np

from lrs.native.arrays import Integers
from lrs.native.compiling import allocating
from lrs.native.vectors import SINGLES, above, load, singles, store, total
from lrs.refined.blocks import ABSENT, Blocks, Values

_NEGLIGIBLE = 1e-14


class Sharing(NamedTuple):
    """For each skeleton, what it gives up. A count c gives c × (share + discount / (c + discount))."""

    share: Values
    discount: Values
    shape: Integers
    """For a rare word, the skeleton from its tag to its shape. Otherwise ABSENT."""
    to_shape: Values
    """The part of its count that goes there."""
    unseen: Values
    """How many unseen words each of its uses stands for."""
    in_shape: Values
    """Its probability among the words of its shape."""
    imaginary: Values
    """Added to the common count, so that an open tag can take any shape."""


class Estimate(NamedTuple):
    """P(row | subclass) = own + borrowed × common."""

    own: Values
    borrowed: Values
    """Label × subclass."""
    common: Values
    """For each row."""
    uses: Values
    """Label × subclass: the counts that `own` and `borrowed` have yet to be divided by."""


@allocating
def estimate(blocks: Blocks, counts: Values, sharing: Sharing, least: float) -> Estimate:
    """A count that would keep no more than `least` gives up everything."""
    own = counts.copy()
    for skeleton, shape in enumerate(sharing.shape):
        for lane in range(0, blocks.widths[skeleton] if shape != ABSENT else 0, SINGLES):
            word_at, shape_at = blocks.first_value[skeleton] + lane, blocks.first_value[shape] + lane
            count = load(own, word_at)
            moved = count * singles(sharing.to_shape[skeleton])
            store(own, shape_at, load(own, shape_at) + moved + count * singles(sharing.unseen[skeleton]))
            store(own, word_at, count - moved)
    stride = blocks.widths.max()
    borrowed = np.zeros((len(blocks.sizes), stride), np.float32)
    for label, size in enumerate(blocks.sizes):
        borrowed[label, :size] = 1e-3
    uses = borrowed.copy()
    common, common_totals = np.zeros(len(blocks.left), np.float32), np.full(len(blocks.sizes), 1e-30)
    for skeleton, width in enumerate(blocks.widths):
        label, at = blocks.labels[skeleton, 0], blocks.first_value[skeleton]
        share, discount = singles(sharing.share[skeleton]), singles(sharing.discount[skeleton] + 1e-20)
        for row in range(blocks.first_row[skeleton], blocks.first_row[skeleton + 1]):
            given = singles(0.0)
            for lane in range(label * stride, label * stride + width, SINGLES):
                count = load(own, at)
                kept = above(count - count * (share + discount / (count + discount)), singles(least))
                store(own, at, kept)
                store(uses, lane, load(uses, lane) + count)
                store(borrowed, lane, load(borrowed, lane) + (count - kept))
                given = given + (count - kept)
                at += SINGLES
            common[row] = total(given) + sharing.imaginary[skeleton]
            common_totals[label] += common[row]
    for skeleton in range(len(blocks.widths)):
        for row in range(blocks.first_row[skeleton], blocks.first_row[skeleton + 1]):
            common[row] /= common_totals[blocks.labels[skeleton, 0]]
    return Estimate(own, borrowed, common, uses)


@allocating
def smoothed(blocks: Blocks, counts: Values, sharing: Sharing, least: float) -> Values:
    """The probability of every rule, by whichever way its subclass comes to it."""
    weights, borrowed, common, uses = estimate(blocks, counts, sharing, least)
    stride = uses.shape[1]
    scales = 1 / np.maximum(uses, np.float32(1e-3))
    scales = scales.astype(np.float32)
    for skeleton, width in enumerate(blocks.widths):
        label, at = blocks.labels[skeleton, 0], blocks.first_value[skeleton]
        for row in range(blocks.first_row[skeleton], blocks.first_row[skeleton + 1]):
            for lane in range(label * stride, label * stride + width, SINGLES):
                weight = (load(weights, at) + load(borrowed, lane) * singles(common[row])) * load(
                    scales, lane
                )
                store(weights, at, above(weight, singles(_NEGLIGIBLE)))
                at += SINGLES
    for skeleton, shape in enumerate(sharing.shape):
        for lane in range(0, blocks.widths[skeleton] if shape != ABSENT else 0, SINGLES):
            at = blocks.first_value[skeleton] + lane
            by_shape = load(weights, blocks.first_value[shape] + lane) * singles(sharing.in_shape[skeleton])
            store(weights, at, load(weights, at) + by_shape)
    return weights


@allocating
def blend(
    blocks: Blocks, counts: Values, weights: Values, gradient: Values, old: Values, new: Values
) -> None:
    """counts ← old × counts + new × weights × gradient, skeleton by skeleton. Clears the gradient."""
    for skeleton in range(len(blocks.widths)):
        if new[skeleton] > 0:
            for at in range(blocks.first_value[skeleton], blocks.first_value[skeleton + 1], SINGLES):
                seen = load(weights, at) * load(gradient, at) * singles(new[skeleton])
                store(
                    counts, at, above(load(counts, at) * singles(old[skeleton]) + seen, singles(_NEGLIGIBLE))
                )
                store(gradient, at, singles(0.0))
