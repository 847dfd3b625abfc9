from itertools import permutations

import numpy as np
import pytest

from interfaces.ims_acs.strategy import class_entropy, degree_of_generalization, to_specialize


def test_only_rising_entropy_calls_for_generalization():
    assert [degree_of_generalization(5, now) for now in (4, 5, 5.5, 9)] == [
        1,
        1,
        pytest.approx(0.7071, 1e-3),
        0.5,
    ]


def test_a_class_whose_places_are_alike_has_the_higher_entropy():
    two_in_one = np.array([[9, 0], [8, 0], [0, 7], [0, 9]])
    assert class_entropy(two_in_one) == pytest.approx(0.75)
    for places in 2, 3, 40:
        assert class_entropy(np.ones((places, 2))) == 1
        assert class_entropy(np.eye(places)) == 0.5
    assert 0.5 < class_entropy(np.array([[9, 1], [1, 9]])) < class_entropy(np.array([[6, 4], [4, 6]])) < 1


def test_specialization_stops_at_the_first_class_that_resists():
    assert to_specialize({"a": 3, "b": 1, "c": 2, "d": 4}, lambda name: name != "a") == ["b", "c"]


def test_the_order_of_tied_classes_decides_nothing():
    for order in permutations({"a": 1, "b": 1, "c": 1, "d": 2}.items()):
        assert set(to_specialize(dict(order), lambda name: name != "b")) == {"a", "c"}
