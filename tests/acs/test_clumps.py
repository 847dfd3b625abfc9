import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import acs
from tests.acs import reference


@st.composite
def matrices(draw):
    """Thirds and tenths make ties that rounding would break."""
    n = draw(st.integers(1, 8))
    values = st.sampled_from([0, 0, 0, 0.1, 0.2, 0.3, 1 / 3, 2 / 3, 1, 5])
    half = np.triu(draw(arrays(float, (n, n), elements=values, fill=st.nothing())))
    return half + half.T


MEMBERSHIPS = arrays(bool, st.tuples(st.integers(0, 4), st.integers(1, 7)), fill=st.nothing())


def planted(n, density, seed=0, groups=6):
    random = np.random.default_rng(seed)
    alike = np.equal.outer(*[random.integers(groups, size=n)] * 2)
    half = np.triu(random.random((n, n)) * (random.random((n, n)) < density * np.where(alike, 3, 0.5)))
    return half + half.T


@given(matrices())
def test_every_gr_clump_meets_both_definitions(connection):
    for clump in acs.gr_clumps(connection).clumps:
        assert reference.is_stable(connection, clump)
        assert reference.is_local_minimum(connection, clump)
        assert acs.cohesion(connection, clump)[0] == pytest.approx(reference.cohesion(connection, clump))
        assert ((acs.bias(connection, clump) >= -1e-9) == clump).all()


@given(matrices(), st.booleans())
def test_starting_from_every_split_finds_just_the_stable_sets(connection, chance):
    splits = np.array(list(reference.splits(len(connection))))
    searched = reference.less_chance(connection) if chance else connection
    stable = [s for s in splits[1:-1] if reference.is_stable(searched, s)]
    found = acs.gr_clumps(connection, splits, chance=chance).clumps
    assert sorted(acs.members(found)) == sorted(acs.members(stable))


def test_the_definitions_agree_on_every_split_when_there_are_no_ties():
    connection = planted(8, 2)
    verdicts = [reference.is_stable(connection, split) for split in reference.splits(8)]
    assert verdicts == [reference.is_local_minimum(connection, split) for split in reference.splits(8)]


@given(matrices())
def test_pivots_and_scan_order_are_those_of_the_reference(connection):
    assert acs.members(acs.gr_clumps(connection).clumps) == reference.gr_clumps(connection)


def test_each_pivot_has_an_outcome_and_trivial_sets_are_no_clumps():
    pairs = np.kron(np.eye(2), np.ones((2, 2)))
    assert acs.gr_clumps(pairs).outcomes.tolist() == [0, 0, 1, 1]
    found = acs.gr_clumps(np.ones((4, 4)), [[True] * 4, [True, False, False, False]])
    assert (len(found.clumps), found.outcomes.tolist()) == (0, [acs.UNIVERSE, acs.EMPTY])


@pytest.mark.parametrize(
    ("n", "density", "digits"),
    [(600, 0.4, 15), (1100, 0.01, 15), (1100, 0.4, 0)],
    ids=["tiled", "sparse", "counts"],
)
@pytest.mark.parametrize("chance", [False, True])
def test_the_kernels_for_large_matrices_agree_with_the_reference(n, density, digits, chance):
    connection, pivots = planted(n, density).round(digits), range(0, n, 60)
    connection[range(n), range(n)] = 3
    searched = reference.less_chance(connection) if chance else reference.hollow(connection)
    starts = np.vstack([acs.pivot_starts(connection, pivots, chance), acs.random_starts(n, 5, 0)])
    found = acs.gr_clumps(connection, starts, chance=chance)
    ends = [*found.clumps, np.ones(n, bool), np.zeros(n, bool)]
    for start, outcome in zip(starts, found.outcomes, strict=True):
        assert (ends[outcome] == reference.settled(searched, start)).all()
    assert (starts[0, 1:] == (searched[0, 1:] > 0)).all()


def test_a_call_too_close_for_fixed_point_is_decided_exactly():
    for excess, inside in (1e-10, (0, 1, 2)), (-1e-10, (1, 2)):
        connection = np.zeros((5, 5))
        connection[0, 1], connection[0, 3], connection[1, 2], connection[3, 4] = 0.7 + excess, 0.7, 9, 9
        start = np.array([False, True, True, False, False])
        assert acs.members(acs.gr_clumps(connection + connection.T, start).clumps) == [inside]


def test_workers_change_nothing():
    connection = planted(600, 0.1)
    one, two = (acs.gr_clumps(connection, chance=True, workers=workers) for workers in (1, 2))
    assert len(one.clumps) > 5
    assert (one.clumps == two.clumps).all()
    assert (one.outcomes == two.outcomes).all()


def test_a_matrix_that_is_not_symmetric_is_refused():
    with pytest.raises(acs.AcsError, match="symmetric"):
        acs.gr_clumps(np.array([[0, 1], [2, 0]]))


@given(matrices(), st.sampled_from([0.1, 0.3, 1]))
def test_k_clumps_are_the_maximal_sets_at_the_threshold(similarity, threshold):
    assert acs.threshold_clumps(similarity, threshold) == reference.k_clumps(similarity, threshold)


@given(MEMBERSHIPS, st.sampled_from([0.25, 1 / 3, 0.5, 1]))
def test_phase_three_uses_tanimoto_and_leaves_out_objects_in_no_clump(clumps, threshold):
    placed = np.flatnonzero(clumps.any(0))
    cliques = reference.k_clumps(reference.connections(clumps.T[placed] * 1.0, "tanimoto"), threshold)
    assert acs.k_clumps(clumps, threshold) == [tuple(placed[list(clique)]) for clique in cliques]


@given(MEMBERSHIPS)
def test_k_clumps_at_1_are_the_component_sets(clumps):
    sets = acs.component_sets(clumps)
    assert acs.k_clumps(clumps, 1) == sets
    assert sorted(x for group in sets for x in group) == np.flatnonzero(clumps.any(0)).tolist()
    order, sizes = acs.ordered_by_clump(clumps)
    assert sorted(order) == list(range(clumps.shape[1]))
    assert sorted(tuple(part) for part in np.split(order, np.cumsum(sizes, dtype=int))[:-1]) == sets


def test_too_many_k_clumps_are_refused():
    triples = 1 - np.kron(np.eye(20), np.ones((3, 3)))  # It has 3²⁰ maximal sets.
    with pytest.raises(acs.AcsError, match="more than 1,000 K-clumps"):
        acs.threshold_clumps(triples, 1, cap=1000)
