from itertools import pairwise, product

import numpy as np
import pytest
from scipy import sparse
from scipy.special import softmax

from acs.spreading import kernels


def classified(table, targets, weight, order):
    rows = sparse.csr_array(table)
    arrays = rows.indptr.astype(np.int64), rows.indices.astype(np.int64), rows.data
    return kernels.classified(*arrays, targets, weight, order)


@pytest.mark.parametrize("seed", range(3))
def test_the_classifier_agrees_with_dense_adagrad(seed):
    random = np.random.default_rng(seed)
    table = random.random((9, 5)) * (random.random((9, 5)) < 0.6)
    targets, weight, order = random.dirichlet([1] * 3, 9), random.random(9), random.permutation(9)[:6]
    slopes, squares = np.zeros((5, 3)), np.full((5, 3), 0.1)
    for word in np.tile(order, kernels._EPOCHS):
        error = np.outer(table[word], softmax(table[word] @ slopes) - targets[word])
        gradient = weight[word] * (error + kernels._DECAY * slopes) * (table[word] > 0)[:, None]
        squares += gradient**2
        slopes -= kernels._RATE * gradient / np.sqrt(squares)
    assert classified(table, targets, weight, order) == pytest.approx(softmax(table @ slopes, axis=1))


def test_a_feature_that_never_misleads_is_trusted_but_leaves_room_for_doubt():
    table = np.tile(np.eye(2), (200, 1))
    found = classified(table, table, np.ones(400), np.arange(398))
    assert 0.8 < found[398, 0] < 0.995 and 0.8 < found[399, 1] < 0.995


@pytest.mark.parametrize("seed", range(3))
def test_forward_backward_agrees_with_enumerating_the_classes(seed):
    random = np.random.default_rng(seed)
    emission, transition = np.zeros((5, 4)), random.dirichlet([1] * 4, 4)
    emission[:4, :3], emission[4, 3], emission[0, 1] = random.random((4, 3)), 1, 0
    sentences = [random.integers(4, size=length).tolist() for length in (1, 5, 0, 3)]
    uses = np.zeros(emission.shape)
    for words in filter(None, sentences):
        paths = {
            path: emission[words, path].prod() * np.prod([transition[at] for at in pairwise((3, *path, 3))])
            for path in product(range(3), repeat=len(words))
        }
        total = sum(paths.values())
        for path, chance in paths.items():
            np.add.at(uses, (words, path), chance / total)
    tokens = np.array([4, *(word for words in sentences for word in (*words, 4))], np.int32)
    found = kernels.expected_uses(tokens, sparse.csr_array(emission), transition)
    assert found == pytest.approx(uses[emission > 0])
