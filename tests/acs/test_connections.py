import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

import acs
from tests.acs import reference

SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=7)
TABLES = arrays(float, SHAPES, elements=st.sampled_from([0, 0, 1, 2.5, 1 / 3])) | arrays(bool, SHAPES)


@pytest.mark.parametrize("measure", ["minima", "tanimoto", "cosine", "cooccurrence"])
@given(TABLES)
def test_each_measure_follows_its_formula_on_dense_and_sparse_data(measure, table):
    found = acs.connections(table, measure)
    assert found == pytest.approx(reference.connections(table.astype(float), measure))
    assert (found == found.T).all()
    assert (acs.connections(sparse.coo_array(table), measure) == found).all()


def test_small_integers_do_not_wrap_round():
    assert acs.frequency(sparse.csr_array(np.ones((2, 300), np.int8))).tolist() == [[300, 300], [300, 300]]


def test_phase_one_by_hand():
    classes_by_strings = [[1, 1, 1, 1, 0], [0, 0, 0, 0, 1], [1, 1, 0, 0, 0], [0, 0, 1, 0, 0]]
    frequency = acs.frequency(classes_by_strings)
    assert frequency.tolist() == [[4, 0, 2, 1], [0, 1, 0, 0], [2, 0, 2, 0], [1, 0, 0, 1]]
    kept, normalised, connection = acs.coincidence(frequency)
    assert kept.tolist() == [0, 2, 3]
    assert normalised.tolist() == [[1, 1, 1], [0.5, 1, 0], [0.25, 0, 1]]
    assert connection.tolist() == [[3, 1.5, 1.25], [1.5, 1.5, 0.25], [1.25, 0.25, 1.25]]


@given(TABLES)
def test_chance_is_subtracted_with_the_diagonal_zeroed_before_and_after(table):
    connection = acs.connections(table)
    assert acs.less_chance(connection) == pytest.approx(reference.less_chance(connection))


def test_connection_entropy_counts_each_pair_once_and_not_the_diagonal():
    assert acs.connection_entropy(np.array([[9.0, 2, 1], [2, 9, 1], [1, 1, 9]])) == 1.5
    assert acs.connection_entropy(np.eye(3)) == 0


def test_correlations_are_pearsons():
    clumps = np.random.default_rng(1).random((5, 30)) < 0.4
    assert acs.correlations(clumps) == pytest.approx(np.corrcoef(clumps))


def test_a_property_marks_a_group_that_holds_it_above_chance():
    assert acs.marks([[1, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]], [(0, 1), (2,), (0, 2)]) == [(1,), (2,), ()]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([[1, -1]], "between 0"),
        ([[np.nan]], "between 0"),
        ([[1], [1, 2]], "rectangular"),
        ([1, 2], "two dimensions"),
        (sparse.eye_array(20_001), "at most 20,000"),
    ],
)
def test_bad_incidence_is_refused(table, cause):
    with pytest.raises(acs.AcsError, match=cause):
        acs.connections(table)
