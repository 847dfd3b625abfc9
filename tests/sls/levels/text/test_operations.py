from itertools import islice, product

import pytest

from lrs.requests import AddRule, apply
from sls.levels.text.operations import TextOperations
from sls.loop.corrections import Corrections
from sls.loop.level import Round
from sls.settings.cycle import CycleSettings
from tests.grammars import OWLS, grammar
from tests.sls.operations.scenes import bracketed, made_by_loop, scene, series
from tests.sls.operations.test_operations import learned

LINES = ["owls hunt mice", "mice hunt owls in barns"] * 5


def steps(found, name, analysed=None, **settings):
    """The operations of that name in a first cycle."""
    start = analysed or found.trial
    turn = Round(start, start, [None], 1, found.evidence.classification, 0.5)
    operations = TextOperations(turn, found.bench, CycleSettings(**settings), found.bench.training, True)
    return [step for step in operations.guarded(found.trial) if step.name == name]


def account(found, name, analysed=None, **settings):
    for step in steps(found, name, analysed, **settings)[:2]:
        step.propose(found.trial)
    return found.evidence.classification.accounts[name]


def grown(count):
    """With so many learned rules."""
    rights = islice(product(["np", "v", "p", "pp"], repeat=4), count)
    return apply(OWLS, [AddRule("s", right, 1e-4) for right in rights])


def is_full(found, **settings):
    return "gained all the rules" in account(found, "generation", **settings)


def test_a_small_grammar_may_gain_many_more_rules_than_it_had():
    assert not is_full(scene(grown(30), LINES))


def test_bracketed_sentences_make_room_for_more_rules():
    trees = [bracketed("owls", ("hunt", word)) for word in series("vole", 400)]
    assert is_full(scene(grown(150), LINES))
    assert not is_full(scene(grown(150), LINES, corrections=Corrections(trees)))


def test_generation_leaves_some_room_to_specialization():
    found = scene(grown(19), LINES)
    assert is_full(found, rules=20)
    assert "gained all" not in account(found, "specialization", rules=20)


@pytest.mark.parametrize("name", ["specialization", "latent"])
def test_a_split_waits_while_coverage_grows(name):
    earlier = scene(OWLS, [*LINES, *["hunt"] * 5]).trial
    assert "waits" in account(scene(OWLS, LINES), name, earlier)
    assert "waits" not in account(scene(OWLS, LINES), name)


def test_the_latent_split_is_left_out_where_an_analysis_is_costly():
    assert steps(scene(OWLS, LINES, scale=100.0), "latent")
    assert not steps(scene(OWLS, LINES, scale=1e7), "latent")


@pytest.mark.parametrize(("head_first", "dropped"), [(None, ["drop s -> n v n"]), (True, [])])
def test_where_phrases_lean_a_rule_is_not_tidied_away_for_a_few_bits(head_first, dropped):
    given = grammar("s -> n vp 1 | s , s .1\nvp -> v n 1\nn -> owls 1\nv -> hunt 1")
    padded = apply(given, [AddRule("s", ("n", "v", "n"), 0.2)])
    found = scene(padded, ["owls hunt owls , owls hunt owls"] * 10, head_first=head_first)
    assert [edit.key for step in steps(found, "retraction") for edit in step.propose(found.trial)] == dropped


def test_a_grammar_that_was_made_from_nothing_has_more_room_for_rules_and_classes():
    unaided = made_by_loop(learned(grown(200)), "vp", "pp", "np")
    assert not is_full(scene(unaided, LINES))
    assert "gained all" not in account(scene(unaided, LINES), "specialization", classes=2)
