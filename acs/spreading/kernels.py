"""A classifier of words, and one pass of a hidden Markov model over the text."""

import math

import numpy as np
from numpy.typing import NDArray

from acs.arrays import Indices, Matrix, Vector
from acs.compiling import allocating

_EPOCHS = 12
_RATE = 0.5
_DECAY = 0.02


@allocating
def classified(
    first: Indices, feature: Indices, value: Vector, targets: Matrix, weight: Vector, order: Indices
) -> Matrix:
    """Word × class: the probabilities that a logistic regression gives, once AdaGrad has fitted it to the
    targets.

    The features of word w are `feature[first[w]:first[w + 1]]`. The words in `order` are the examples.
    """
    words, classes = targets.shape
    size = feature.max() + 1
    slopes, squares = np.zeros((size, classes)), np.full((size, classes), 0.1)
    found = np.zeros((words, classes))
    examples = _EPOCHS * len(order)
    for visit in range(examples + words):
        word = order[visit % len(order)] if visit < examples else visit - examples
        own = found[word]
        own[:] = 0.0
        for at in range(first[word], first[word + 1]):
            for kind in range(classes):
                own[kind] += value[at] * slopes[feature[at], kind]
        most, total = own.max(), 0.0
        for kind in range(classes):
            own[kind] = math.exp(own[kind] - most)
            total += own[kind]
        for kind in range(classes):
            own[kind] /= total
        for at in range(first[word], first[word + 1] if visit < examples else 0):
            for kind in range(classes):
                cell = feature[at], kind
                slope = weight[word] * (value[at] * (own[kind] - targets[word, kind]) + _DECAY * slopes[cell])
                squares[cell] += slope * slope
                slopes[cell] -= _RATE * slope / math.sqrt(squares[cell])
    return found


@allocating
def expected_uses(tokens: NDArray[np.int32], emission: Matrix, transition: Matrix) -> Matrix:
    """Word × class: the expected uses, by forward-backward. The last word and class stand between
    sentences."""
    classes, boundary = len(transition), len(emission) - 1
    uses, forward = np.zeros(emission.shape), np.zeros((1, classes))
    backward, earlier = np.empty(classes), np.empty(classes)
    start = 0
    for end in range(1, len(tokens)):
        if tokens[end] != boundary:
            continue
        if len(forward) <= end - start:
            forward = np.zeros((2 * (end - start) + 1, classes))
        forward[0, :] = 0.0
        forward[0, classes - 1] = 1.0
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
        backward[:] = 1.0
        for at in range(end - start - 1, 0, -1):
            earlier[:] = 0.0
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
    return uses
