import numpy as np
import pytest
from scipy import sparse

import acs

PETS = {
    "cat": ["fur", "tail"],
    "dog": ["fur", "tail", "bark"],
    "oak": ["bark", "leaf", "root"],
    "elm": ["leaf", "root"],
    "gem": ["facet"],
}


def blocks(count, inside, outside, seed):
    """A shuffled relation of 12 × 15 blocks, and the rows and columns of each."""
    random = np.random.default_rng(seed)
    rows, columns = (random.permutation(count * size) % count for size in (12, 15))
    relation = random.random((len(rows), len(columns))) < np.where(rows[:, None] == columns, inside, outside)
    return relation, {
        tuple(tuple(np.flatnonzero(side == b)) for side in (rows, columns)) for b in range(count)
    }


def spelled(found):
    domain, counterdomain = acs.members(found.domain), acs.members(found.counterdomain)
    return [(domain[pair.domain], counterdomain[pair.counterdomain]) for pair in found.pairs]


@pytest.mark.parametrize("count", [2, 3, 5, 8])
@pytest.mark.parametrize("seed", range(3))
def test_binary_classification_recovers_planted_blocks_under_noise(count, seed):
    relation, planted = blocks(count, 0.8, 0.1, seed)
    assert (
        set(spelled(acs.classify(sparse.csr_array(relation), acs.Control(pairing="dense")).binary)) == planted
    )


@pytest.mark.parametrize("seed", range(3))
def test_sparse_pairing_recovers_planted_holes(seed):
    relation, planted = blocks(3, 0.05, 0.9, seed)
    found = acs.binary_classification(relation, "sparse", cores=True)
    assert set(spelled(found)) == planted
    assert all(pair.density < 1 for pair in found.pairs)


def test_the_clumps_themselves_may_be_paired():
    relation, planted = blocks(2, 0.8, 0.1, 0)
    assert set(spelled(acs.binary_classification(relation))) == planted


def test_cores_mend_the_component_sets_that_noise_has_chipped():
    relation, planted = blocks(8, 0.8, 0.1, 0)
    found = acs.classify(relation)
    assert len(found.component_sets) > 8
    assert found.cores == sorted(rows for rows, _ in planted)


def test_density_is_relative_to_the_whole_relation():
    relation = [[3, 3, 0], [3, 3, 0], [0, 0, 4]]
    found = acs.binary_classification(relation)
    assert spelled(found) == [((2,), (2,)), ((0, 1), (0, 1))]
    assert [pair[2:] for pair in found.pairs] == [(4, 1), (12, 9)]
    assert len(acs.binary_classification(relation, ratio=2).pairs) == 1


def test_an_object_connected_to_nothing_is_set_apart():
    found = acs.classify(PETS)
    assert found.connected.tolist() == [True, True, True, True, False]
    assert acs.members(found.gr_clumps) == found.component_sets == found.k_clumps == [(0, 1), (2, 3)]


def test_transposing_classifies_the_properties():
    found = acs.classify(PETS, acs.Control(transpose=True))
    sets = [{found.table.objects[x] for x in group} for group in found.component_sets]
    assert {"fur", "tail"} <= sets[0]
    assert {"leaf", "root"} <= sets[-1]


def test_starts_are_pivots_random_splits_or_given():
    assert acs.members(acs.classify(PETS, acs.Control(pivots=["elm"])).gr_clumps) == [(2, 3)]
    assert acs.members(acs.classify(PETS, acs.Control(start=["dog"])).gr_clumps) == [(0, 1)]
    runs = [
        acs.classify(PETS, acs.Control(random=20, seed=seed)).search.outcomes.tolist() for seed in (1, 1, 2)
    ]
    assert len(runs[0]) == 20
    assert runs[0] == runs[1] != runs[2]


def test_k_clumps_may_be_taken_from_the_connections():
    assert acs.classify(PETS, acs.Control(k_from="connections")).k_clumps == [(0, 1), (1, 2), (2, 3)]


def test_frequencies_may_be_read_as_presence_or_as_shares():
    def connection(**settings):
        return acs.classify([[6, 2], [2, 2]], acs.Control(**settings)).connection[0, 1]

    assert (connection(), connection(presence=True), connection(normalise=True)) == (4, 2, 0.75)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pivots": ["yak"]}, "'yak' is not among"),
        ({"start": ["gem"]}, "connected to no other"),
        ({"threshold": 2}, "above 1"),
        ({"pairing": "dense", "random": 3}, "no other starts"),
    ],
)
def test_an_impossible_control_is_refused(settings, cause):
    with pytest.raises(acs.AcsError, match=cause):
        acs.classify(PETS, acs.Control(**settings))
