"""Inside and outside over subclasses, on a forest of labelled nodes.

A given tree is a forest with one edge to each node; what survives pruning is one with many.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Integers
from lrs.native.compiling import allocating
from lrs.native.vectors import SINGLES, load, singles, store, total
from lrs.refined.blocks import Blocks, Values

_LOWEST = -(10**9)


class Forest(NamedTuple):
    """Nodes, children before parents and the root last."""

    labels: Integers
    first_edge: Integers
    """A node's edges run from its entry to the next."""
    edges: Integers
    """Edge × 3: a skeleton, and the nodes that are its children or ABSENT."""


class Scores(NamedTuple):
    """Node × subclass. The extra last row stands for an absent child."""

    inside: Values
    """Scaled by 2 ** -exponent, so that nothing underflows."""
    exponents: Integers
    outside: Values
    """Scaled so that inside × outside is the posterior probability."""


@allocating
def blank_scores(blocks: Blocks, nodes: int) -> Scores:
    """Scores of zero, for so many nodes."""
    width = -(-blocks.sizes.max() // SINGLES) * SINGLES
    inside = np.zeros((nodes + 1, width), np.float32)
    inside[nodes, 0] = 1
    return Scores(inside, np.zeros(nodes + 1, np.int64), np.zeros((nodes + 1, width), np.float32))


@allocating
def token_scores(
    blocks: Blocks, forest: Forest, positions: Integers, tokens: Values, first: Integers
) -> Scores:
    """Blank scores, but for the nodes that are tokens. `first` is where each label starts in a token."""
    scores = blank_scores(blocks, len(positions))
    for node, label in enumerate(forest.labels):
        for subclass in range(blocks.sizes[label] if positions[node] >= 0 else 0):
            scores.inside[node, subclass] = tokens[positions[node], first[label] + subclass]
    return scores


@allocating
def inside_pass(blocks: Blocks, weights: Values, forest: Forest, scores: Scores) -> float:
    """inside[a] = Σ over edges and rows (b, c) of weight × left[b] × right[c]. Returns the root's log₂.

    A node with no edges keeps the scores that it came with.
    """
    inside, exponents, edges = scores.inside, scores.exponents, forest.edges
    stride = inside.shape[1]
    root = len(forest.labels) - 1
    for node in range(root + 1):
        first, last = forest.first_edge[node], forest.first_edge[node + 1]
        if first < last:
            exponents[node] = _LOWEST
            for edge in range(first, last):
                exponents[node] = max(exponents[node], exponents[edges[edge, 1]] + exponents[edges[edge, 2]])
        for edge in range(first, last):
            skeleton, left, right = edges[edge, 0], edges[edge, 1], edges[edge, 2]
            scale = singles(_power(exponents[left] + exponents[right] - exponents[node]))
            width = blocks.widths[skeleton]
            for lane in range(0, width, SINGLES):
                at = blocks.first_value[skeleton] + lane
                found = singles(0.0)
                for row in range(
                    np.uint64(blocks.first_row[skeleton]), np.uint64(blocks.first_row[skeleton + 1])
                ):
                    below = inside[left, blocks.left[row]] * inside[right, blocks.right[row]]
                    found = found + singles(below) * load(weights, at)
                    at += width
                store(inside, node * stride + lane, load(inside, node * stride + lane) + found * scale)
        mass = 0.0
        for lane in range(0, blocks.sizes[forest.labels[node]], SINGLES):
            mass += total(load(inside, node * stride + lane))
        shift = math.frexp(mass)[1] if mass > 1e-36 else _LOWEST
        exponents[node] = max(exponents[node] + shift, _LOWEST)
        scale = singles(_power(-shift) if shift > _LOWEST else 0.0)
        for lane in range(0, blocks.sizes[forest.labels[node]], SINGLES):
            store(inside, node * stride + lane, load(inside, node * stride + lane) * scale)
    return math.log2(inside[root, 0]) + exponents[root] if inside[root, 0] > 0 else -np.inf


@allocating
def outside_pass(
    blocks: Blocks, weights: Values, forest: Forest, scores: Scores, gradient: Values, floor: float
) -> NDArray[np.float64]:
    """The reverse of `inside_pass`, from the root's first subclass. Returns each edge's posterior.

    Nodes whose posterior is not above the floor are passed over. Unless `gradient` is empty, it gains each
    rule's expected count divided by its weight.
    """
    inside, exponents, outside = scores
    edges, stride, counting = forest.edges, inside.shape[1], len(gradient) > 0
    root = len(forest.labels) - 1
    posteriors = np.zeros(forest.first_edge[root + 1] - forest.first_edge[0])
    outside[root, 0] = 1 / inside[root, 0]
    for node in range(root, -1, -1):
        here = node * stride
        posterior = 0.0
        for lane in range(0, blocks.sizes[forest.labels[node]], SINGLES):
            posterior += total(load(inside, here + lane) * load(outside, here + lane))
        if not posterior > floor:
            continue
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
            skeleton, left, right = edges[edge, 0], edges[edge, 1], edges[edge, 2]
            scale = _power(exponents[left] + exponents[right] - exponents[node])
            width, at = blocks.widths[skeleton], blocks.first_value[skeleton]
            mass = np.float32(0)
            for row in range(
                np.uint64(blocks.first_row[skeleton]), np.uint64(blocks.first_row[skeleton + 1])
            ):
                first, second = inside[left, blocks.left[row]], inside[right, blocks.right[row]]
                below = singles(first * second * scale)
                found = singles(0.0)
                lane = 0
                while lane < width:
                    around = load(outside, here + lane)
                    found = found + around * load(weights, at + lane)
                    if counting:
                        store(gradient, at + lane, load(gradient, at + lane) + around * below)
                    lane += SINGLES
                through = total(found) * scale
                outside[left, blocks.left[row]] += through * second
                outside[right, blocks.right[row]] += through * first
                mass += through * first * second
                at += width
            posteriors[edge - forest.first_edge[0]] = mass
    return posteriors


@allocating
def _power(exponent: int) -> np.float32:
    return np.float32(math.ldexp(1.0, max(min(exponent, 126), -200)))
