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
    assert class_entropy(two_in_one) == pytest.approx(1)
    assert class_entropy(np.ones((4, 2))) == pytest.approx(np.log2(6))


def test_specialization_stops_at_the_first_class_that_resists():
    assert to_specialize({"a": 3, "b": 1, "c": 2, "d": 4}, lambda name: name != "a") == ["b", "c"]
