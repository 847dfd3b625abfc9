import pytest

from sls.operations.candidates.contest import Contest, _commonest
from tests.grammars import grammar
from tests.sls.operations.scenes import scene

GIVEN = grammar("s -> n v 1\nn -> owls 1\nv -> hunt 1\np -> up 1")
OBJECT, PARTICLE = ("s", ("n", "v", "n")), ("s", ("n", "v", "p"))


def survivors(objects, particles, most=10, scale=1.0):
    lines = ["owls hunt"] * 100 + ["owls hunt owls"] * objects + ["owls hunt up"] * particles
    bench = scene(GIVEN, lines).bench
    return Contest(GIVEN, bench.analyst, bench.training, scale).survivors({OBJECT: 0.0, PARTICLE: 0.0}, most)


def test_a_survivor_has_its_rate_in_the_text_and_a_gain():
    found = survivors(60, 40)
    assert found[OBJECT].probability == pytest.approx(0.3, abs=0.04)
    assert found[OBJECT].gain > found[PARTICLE].gain > 0


def test_a_rule_for_a_sentence_or_two_starves_however_much_text_they_stand_for():
    assert set(survivors(60, 2, scale=100.0)) == {OBJECT}


def test_where_room_is_short_the_most_useful_rule_survives():
    assert set(survivors(60, 40, most=1)) == {OBJECT}


def test_a_helper_that_is_mostly_a_fragment_takes_no_room_from_a_rule_that_parses_use():
    uses = {("s", ("_aside", "v")): 20.0, ("_aside", ("n",)): 500.0, OBJECT: 50.0, PARTICLE: 30.0}
    assert _commonest(uses, GIVEN.class_index, 2) == [OBJECT, PARTICLE]
