"""A classifier of words, and one pass of a hidden Markov model over the text."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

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


def expected_uses(tokens: NDArray[np.int32], emission: sparse.csr_array, transition: Matrix) -> Vector:
    """The expected uses of each entry of a word × class table, by forward-backward.

    The last word and class stand between sentences.
    """
    first, kind = emission.indptr.astype(np.int64), emission.indices.astype(np.int64)
    longest = np.diff(np.flatnonzero(tokens == len(first) - 2), prepend=0).max(initial=0)
    uses, classes = np.zeros(len(kind)), len(transition)
    forward, behind = np.empty((longest + 1, classes)), np.empty((2, classes))
    _add_uses(tokens, first, kind, emission.data, transition, forward, behind, uses)
    return uses


@kernel
def _add_uses(
    tokens: NDArray[np.int32],
    first: Indices,
    kind: Indices,
    emission: Vector,
    transition: Matrix,
    forward: Matrix,
    behind: Matrix,
    uses: Vector,
) -> None:
    backward, earlier, start = behind[0], behind[1], 0
    for end in range(1, len(tokens)):
        if tokens[end] != len(first) - 2:
            continue
        forward[0, len(transition) - 1] = backward[len(transition) - 1] = 1.0
        for at in range(1, end - start):
            last, word, total = tokens[start + at - 1], tokens[start + at], 0.0
            for entry in range(first[word], first[word + 1]):
                reach = 0.0
                for before in range(first[last], first[last + 1]):
                    reach += forward[at - 1, kind[before]] * transition[kind[before], kind[entry]]
                forward[at, kind[entry]] = reach * emission[entry]
                total += reach * emission[entry]
            for entry in range(first[word], first[word + 1]):
                forward[at, kind[entry]] /= total
        for at in range(end - start - 1, 0, -1):
            word, following, total = tokens[start + at], tokens[start + at + 1], 0.0
            for entry in range(first[word], first[word + 1]):
                reach = 0.0
                for after in range(first[following], first[following + 1]):
                    reach += transition[kind[entry], kind[after]] * (emission[after] * backward[kind[after]])
                earlier[kind[entry]] = reach
                total += forward[at, kind[entry]] * reach
            for entry in range(first[word], first[word + 1]):
                backward[kind[entry]] = earlier[kind[entry]] / total
                uses[entry] += forward[at, kind[entry]] * backward[kind[entry]]
        start = end
