"""A classifier of words, and one pass of a hidden Markov model over the text."""

import math

import numpy as np
from numpy.typing import NDArray

from acs.arrays import Indices, Matrix, Vector
from acs.compiling import kernel

_EPOCHS = 12
_RATE = 0.5
_DECAY = 0.02


def classified(
    first: Indices, feature: Indices, value: Vector, targets: Matrix, weight: Vector, order: Indices
) -> Matrix:
    """Word × class: the probabilities that a logistic regression gives, once AdaGrad has fitted it to the
    targets.

    The features of word w are `feature[first[w]:first[w + 1]]`. The words in `order` are the examples.
    """
    shape, found = (feature.max() + 1, targets.shape[1]), np.zeros(targets.shape)
    targets = np.ascontiguousarray(targets)
    _fit(first, feature, value, targets, weight, order, np.zeros(shape), np.full(shape, 0.1), found)
    return found


@kernel
def _fit(
    first: Indices,
    feature: Indices,
    value: Vector,
    targets: Matrix,
    weight: Vector,
    order: Indices,
    slopes: Matrix,
    squares: Matrix,
    found: Matrix,
) -> None:
    words, classes = targets.shape
    examples = _EPOCHS * len(order)
    for visit in range(examples + words):
        word = order[visit % len(order)] if visit < examples else visit - examples
        own, target, trust = found[word], targets[word], weight[word]
        for kind in range(classes):
            own[kind] = 0.0
        for at in range(first[word], first[word + 1]):
            amount, row = value[at], slopes[feature[at]]
            for kind in range(classes):
                own[kind] += amount * row[kind]
        most, total = -math.inf, 0.0
        for kind in range(classes):
            most = max(most, own[kind])
        for kind in range(classes):
            own[kind] = math.exp(own[kind] - most)
            total += own[kind]
        for kind in range(classes):
            own[kind] /= total
        for at in range(first[word], first[word + 1] if visit < examples else 0):
            amount, row, square = value[at], slopes[feature[at]], squares[feature[at]]
            for kind in range(classes):
                slope = trust * (amount * (own[kind] - target[kind]) + _DECAY * row[kind])
                square[kind] += slope * slope
                row[kind] -= _RATE * slope / math.sqrt(square[kind])


def expected_uses(tokens: NDArray[np.int32], emission: Matrix, transition: Matrix) -> Matrix:
    """Word × class: the expected uses, by forward-backward. The last word and class stand between
    sentences."""
    longest = np.diff(np.flatnonzero(tokens == len(emission) - 1), prepend=0).max(initial=0)
    uses, classes = np.zeros(emission.shape), len(transition)
    _add_uses(tokens, emission, transition, np.empty((longest + 1, classes)), np.empty((2, classes)), uses)
    return uses


@kernel
def _add_uses(
    tokens: NDArray[np.int32],
    emission: Matrix,
    transition: Matrix,
    forward: Matrix,
    behind: Matrix,
    uses: Matrix,
) -> None:
    classes, boundary = len(transition), len(emission) - 1
    backward, earlier = behind[0], behind[1]
    start = 0
    for end in range(1, len(tokens)):
        if tokens[end] != boundary:
            continue
        for kind in range(classes):
            forward[0, kind], backward[kind] = kind == classes - 1, 1.0
        for at in range(1, end - start):
            total = 0.0
            for kind in range(classes):
                reach = 0.0
                for before in range(classes if emission[tokens[start + at], kind] else 0):
                    reach += forward[at - 1, before] * transition[before, kind]
                forward[at, kind] = reach * emission[tokens[start + at], kind]
                total += forward[at, kind]
            for kind in range(classes):
                forward[at, kind] /= total
        for at in range(end - start - 1, 0, -1):
            for kind in range(classes):
                earlier[kind] = 0.0
            for kind in range(classes):
                ahead = emission[tokens[start + at + 1], kind] * backward[kind]
                for before in range(classes if ahead else 0):
                    earlier[before] += transition[before, kind] * ahead
            total = 0.0
            for kind in range(classes):
                total += forward[at, kind] * earlier[kind]
            for kind in range(classes):
                backward[kind] = earlier[kind] / total
                uses[tokens[start + at], kind] += forward[at, kind] * backward[kind]
        start = end
