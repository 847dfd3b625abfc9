import math

import numpy as np
import pytest
from scipy import sparse

from sls.operations.candidates import mixture
from sls.operations.candidates.mixture import Field, winners


def field(lifts, uses=100.0, cost=10.0):
    """Candidates for one class, on sentences that occur once."""
    rules, sentences = lifts.shape
    left = np.zeros(rules, np.int64)
    return Field(sparse.csr_array(lifts), np.ones(sentences), left, np.array([uses]), np.full(rules, cost))


def rows(lifts, **options):
    return [[each.row for each in found] for found, _ in winners(field(lifts, **options))]


def cautious(savings):
    return sum(savings) - mixture.CAUTION * math.hypot(*savings)


@pytest.mark.parametrize("seed", range(3))
def test_the_mixture_agrees_with_sums_over_rules_and_sentences(seed):
    random = np.random.default_rng(seed)
    lifts = random.uniform(1, 500, (4, 12)) * (random.random((4, 12)) < 0.6)
    weights, left, uses = random.uniform(1, 3, 12), np.array([0, 1, 0, 1]), np.array([50.0, 200.0])
    costs, shares = random.uniform(5, 30, 4), random.uniform(0.01, 0.1, 4)
    found, ratios = Field(sparse.csr_array(lifts), weights, left, uses, costs), 1 + shares @ lifts
    assert found.ratios(shares) == pytest.approx(ratios)
    gains, best = found.alone()
    used = [weights @ (shares[rule] * lifts[rule] / ratios) for rule in range(4)]
    paid = np.array([count * count / (count + cost / 20) for count, cost in zip(used, costs, strict=True)])
    for rule, own in enumerate(lifts):

        def net(savings, share, rule=rule):
            return cautious(weights * savings) + uses[left[rule]] * math.log2(1 - share) - costs[rule]

        lift = shares[rule] * own
        assert found.applied(shares)[rule] == pytest.approx(weights @ (lift / (1 + lift)))
        assert found.applied(shares, ratios)[rule] == pytest.approx(weights @ (lift / (ratios + lift)))
        loss = net(np.log2(ratios / (ratios - lift)), shares[rule])
        assert found.losses(shares)[rule] == pytest.approx(loss, abs=1e-3)
        assert gains[rule] == pytest.approx(net(np.log2(1 + best[rule] * own), best[rule]), abs=1e-3)
        total = uses[left[rule]] + paid[left == left[rule]].sum() + 1
        assert found.fitted(shares, 1)[rule] == pytest.approx(paid[rule] / total)


def test_a_rule_gets_the_probability_that_a_grid_finds_best():
    lifts, grid = np.full((1, 30), 400.0), np.linspace(0.001, 0.9, 2000)
    likelihood = 30 * np.log(1 + 400 * grid / (1 - grid)) + 130 * np.log(1 - grid)
    assert field(lifts).alone()[1][0] == pytest.approx(grid[likelihood.argmax()], rel=0.03)


def test_one_sentence_makes_no_rule_however_much_it_gains():
    assert rows(np.full((1, 1), 2.0**200)) == []
    assert rows(np.full((1, 20), 2.0**10)) == [[0]]


def test_the_true_rules_displace_one_that_half_mends_both_gaps():
    true = np.kron(np.eye(2), np.full(30, 1e4))
    assert sorted(own[0] for own in rows(np.vstack([true, np.full(60, 1e3)]))) == [0, 1]


def test_a_rival_must_supply_much_of_what_the_winner_does():
    assert rows(1e6 * (np.arange(50) < np.array([[50], [45], [10]]))) == [[0, 1]]


def test_only_so_many_rivals_are_offered():
    [found] = rows(np.full((100, 30), 1e6))
    assert 1 < len(found) < 100


def test_only_so_many_gaps_are_filled_at_once():
    assert 1 < len(rows(np.kron(np.eye(100), np.full(10, 1e9)))) < 100


@pytest.mark.parametrize("sentences", [30, 300, 1000])
def test_equivalent_rules_are_rivals_for_one_gap_however_wide_it_is(sentences):
    [(rivals, affected)] = winners(field(np.full((4, sentences), 1e6)))
    assert (len(rivals), len(affected)) == (4, sentences)


def test_a_rule_that_mostly_mends_what_an_earlier_one_does_waits_for_the_next_search():
    at = np.arange(130)
    greater, lesser = 1e6 * (at < 110), 1e6 * (at >= 50)
    assert [own[0] for own in rows(np.vstack([greater, lesser]))] == [0]
    assert [own[0] for own in rows(np.vstack([greater, lesser * (at >= 110)]))] == [0, 1]


def test_many_rules_that_half_mend_nearly_everything_fade_before_any_rule_is_dropped():
    true, broad = np.kron(np.eye(8), np.full(10, 1e6)), np.random.default_rng(0).random((20, 80)) < 0.9
    assert sorted(own[0] for own in rows(np.vstack([true, 1e5 * broad]))) == list(range(8))
