from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from sls.loop.guard import UNTRIED, VALIDATION_NOISE, Proposal, compatible, guarded
from sls.loop.homeostat import Policy, homeostat, turn


class State(NamedTuple):
    description_bits: float = 1000.0
    validation_bits: float = 100.0


def proposal(key, saves, validation=0.0, estimate=1.0, touches=()):
    return Proposal("test", key, key, (saves, validation), estimate, frozenset(touches))


def attempt(state, batch):
    saves, validation = map(sum, zip(*(each.change for each in batch), strict=True))
    return State(state.description_bits - saves, state.validation_bits + validation)


def kept(verdicts):
    return {verdict.proposal.key for verdict in verdicts if verdict.kept}


def test_a_failing_batch_is_halved_until_the_culprit_stands_alone():
    proposals = [proposal("a", 10), proposal("b", 10), proposal("c", -100), proposal("d", 10)]
    state, verdicts = guarded(State(), proposals, attempt, trials=9)
    assert kept(verdicts) == {"a", "b", "d"}
    assert state.description_bits == 970


def test_a_shorter_description_must_not_cost_the_validation_text():
    state, [verdict] = guarded(State(), [proposal("a", 50, VALIDATION_NOISE + 1)], attempt, trials=3)
    assert (state, verdict.kept, verdict.reason) == (State(), False, "it worsens the validation text")


def test_what_was_not_tried_says_so():
    _, verdicts = guarded(State(), [proposal(key, -1) for key in "abcd"], attempt, trials=2)
    assert [verdict.reason == UNTRIED for verdict in verdicts] == [False, False, True, True]


def test_the_better_of_two_rivals_is_tried():
    rivals = [proposal("a", 1, estimate=1, touches="x"), proposal("b", 1, estimate=2, touches="xy")]
    assert [each.key for each in compatible(rivals)] == ["b"]


@given(st.lists(st.integers(-50, 50), max_size=12), st.integers(1, 8))
def test_each_proposal_gets_one_verdict_and_no_kept_batch_loses(savings, trials):
    proposals = [proposal(str(key), saves) for key, saves in enumerate(savings)]
    state, verdicts = guarded(State(), proposals, attempt, trials)
    assert sorted(verdict.proposal.key for verdict in verdicts) == sorted(each.key for each in proposals)
    saved = 1000 - state.description_bits
    assert saved >= 0
    assert saved == sum(savings[int(verdict.proposal.key)] for verdict in verdicts if verdict.kept)


def test_the_published_control_refuses_nothing_but_a_veto():
    operations = [lambda _: [proposal("harm", -5), proposal("vetoed", 5)]]
    outcome = turn(State(), operations, attempt, Policy(guarded=False, vetoed={"vetoed"}))
    assert kept(outcome.verdicts) == {"harm"}
    assert outcome.state.description_bits == 1005


def test_the_homeostat_stops_when_nothing_gets_better():
    def operation(state):
        return [proposal("step", 100 if state.description_bits > 700 else -1)]

    turns = list(homeostat(State(), lambda _: [operation], attempt, Policy()))
    assert [each.state.description_bits for each in turns] == [900, 800, 700, 700]


def test_a_veto_covers_the_other_spellings_of_its_change():
    keys = ["merge a b", "split v at vp -> [v]", "halve np v", "halve np", "split np at s -> [np] vp"]
    control = Policy(vetoed=("merge b  a", "split v at vp -> [v] np"))
    outcome = turn(State(), [lambda _: [proposal(key, 5) for key in keys]], attempt, control)
    assert kept(outcome.verdicts) == set(keys[3:])
