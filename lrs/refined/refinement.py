"""The fine pass: one grammar's subclasses, laid out for the forests of a coarse pass."""

from typing import NamedTuple

import numpy as np

from lrs.native.arrays import Integers, run_starts, runs
from lrs.refined.blocks import ABSENT, Blocks, Cells, Reals, Values, blocked, joined
from lrs.refined.folding import Folded
from lrs.refined.forest import Forest, Scores, inside_pass, outside_pass, token_scores


class Refinement(NamedTuple):
    """Labels and skeletons are numbered as the coarse pass numbers them."""

    blocks: Blocks
    weights: Values
    first: Integers
    """Where each label's subclasses start among a token's scores."""


class Reading(NamedTuple):
    """A sentence as one refinement takes it."""

    refinement: Refinement
    tokens: Values
    """Token × subclass."""
    log2_scale: float
    """What turns a score of the whole sentence into its probability."""


class Inside(NamedTuple):
    """A reading of a forest."""

    reading: Reading
    scores: Scores
    log2_prob: float


def refinement(parts: Folded, coarse: Folded) -> Refinement:
    """The rules of `parts` that have a skeleton in `coarse`, which may be another member of its ensemble.

    Each label takes a token by one more skeleton, which hands the token's scores up unchanged.
    """
    position = {name: index for index, name in enumerate(parts.subclasses)}
    own = np.array([position.get(name, ABSENT) for name in coarse.subclasses])
    sizes, every = np.append(parts.sizes, 0)[own], np.arange(len(own))
    labels = coarse.labels
    number = np.array([coarse.skeletons.get(skeleton, ABSENT) for skeleton in parts.skeletons], np.int64)
    cells = parts.cells._replace(skeleton=number[parts.cells.skeleton])
    subclass, skeleton = runs(np.zeros_like(sizes), sizes), np.repeat(every + len(labels), sizes)
    to_tokens = Cells(skeleton, subclass, subclass, np.zeros_like(subclass), np.ones(len(subclass)))
    labels = np.concatenate([labels, np.column_stack([every, every, np.full_like(every, ABSENT)])])
    cells = joined(cells.at(cells.skeleton != ABSENT), to_tokens)
    return Refinement(*blocked(sizes, labels, cells), run_starts(parts.sizes)[own])


def inside(reading: Reading, forest: Forest, positions: Integers) -> Inside:
    """`positions` says which nodes are which tokens. The probability may be zero."""
    blocks, weights, first = reading.refinement
    scores = token_scores(blocks, forest, positions, reading.tokens, first)
    return Inside(reading, scores, inside_pass(blocks, weights, forest, scores) + reading.log2_scale)


def edge_posteriors(found: Inside, forest: Forest, floor: float) -> Reals:
    """Zero for the edges of a node whose posterior is not above the floor."""
    blocks, weights, _ = found.reading.refinement
    found.scores.outside[:] = 0
    return outside_pass(blocks, weights, forest, found.scores, weights[:0], floor)
