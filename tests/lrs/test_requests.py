import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrs.errors import LrsError
from lrs.grammar import JOIN, Pattern, Place, Word, spell_rule
from lrs.requests import (
    AddClass,
    AddRule,
    ChangeClass,
    ChangeRule,
    DeleteClass,
    DeleteRule,
    MergeClasses,
    SplitClass,
    apply,
    from_json,
    renumbered,
    to_json,
)
from tests.grammars import OWLS, grammar


def weights(value, left):
    return {spell_rule(rule.left, rule.right): round(rule.probability, 9) for rule in value.rules_of[left]}


def test_a_new_rule_keeps_its_probability_and_the_rest_share_what_is_left():
    changed = apply(OWLS, [AddRule("vp", ("v",), 0.5)])
    assert weights(changed, "vp") == {"vp -> v np": 0.3, "vp -> vp pp": 0.2, "vp -> v": 0.5}
    assert len(OWLS.rules_of["vp"]) == 2


def test_classes_answer_to_their_numerals():
    numeral = {entry.name: entry.numeral for entry in OWLS.classes}
    by_numeral = apply(OWLS, [AddRule(numeral["vp"], (numeral["v"],), 0.5)])
    assert by_numeral == apply(OWLS, [AddRule("vp", ("v",), 0.5)])


def test_rule_numbers_are_permanent():
    last = OWLS.rules[-1].number
    changed = apply(apply(OWLS, [DeleteRule(last)]), [AddRule("p", (Word("on"),), 1), ChangeRule(1, ("vp",))])
    assert changed.rules_of["p"][0].number == last + 1
    assert changed.rule(1).right == ("vp",)


def test_renaming_and_deleting_reach_every_mention():
    changed = apply(OWLS, [ChangeClass("s", "top"), DeleteClass("pp")])
    assert changed.start == "top"
    assert weights(changed, "vp") == {"vp -> v np": 1}


def test_a_merge_mixes_rules_and_records_its_origins():
    twins = grammar("s -> a b .5 | b a .5\na -> x .5 | b .5\nb -> x .5 | y .5")
    merged = apply(twins, [MergeClasses(("a", "b"), (2, 1))])
    assert weights(merged, "s") == {"s -> a a": 1}
    assert weights(merged, "a") == {'a -> "x"': 0.75, 'a -> "y"': 0.25}
    assert merged.classes[1].origins == ("a", "b")


def test_splits_in_one_batch_reach_each_others_copies():
    nested = grammar("s -> a a b 1\na -> b 1\nb -> x .5 | y .5")
    first = SplitClass("a", "a2", (Place(1, 0),))
    split = apply(nested, [first, SplitClass("b", "b2", (Place(2, 0),), ((3, 0, 1), (4, 1, 0)))])
    assert weights(split, "a2") == {"a2 -> b2": 1}
    assert weights(split, "b") == {'b -> "y"': 1}
    assert weights(split, "b2") == {'b2 -> "x"': 1}


@given(st.data())
def test_merging_undoes_splitting(data):
    mentions = [place for place in OWLS.places if OWLS.rule(place.rule).right[place.position] == "np"]
    places = tuple(data.draw(st.lists(st.sampled_from(mentions), unique=True)))
    split = apply(OWLS, [SplitClass("np", "np2", places)])
    assert all(math.isclose(sum(rule.probability for rule in rules), 1) for rules in split.rules_of.values())
    assert weights(apply(split, [MergeClasses(("np", "np2"))]), "np") == weights(OWLS, "np")


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (AddRule("xp", (), 0.5), "no class xp"),
        (AddRule("np", ("np",), 2), "not a probability"),
        (DeleteRule(99), "no rule 99"),
        (DeleteClass("s"), "start class"),
        (AddClass("np"), "already has"),
        (MergeClasses(("np", "np")), "different classes"),
        (SplitClass("np", "np2", (Place(1, 1),)), "does not mention"),
        (ChangeRule(1, superscripts=(1, 1)), "superscripts"),
    ],
)
def test_a_bad_request_names_its_cause(request_, cause):
    with pytest.raises(LrsError, match=cause):
        apply(OWLS, [request_])


@pytest.mark.parametrize(
    "request_",
    [
        AddRule("a", ("b", JOIN, Word('"s', True), Pattern("x+", -1), 3), 1e-7),
        SplitClass("a", "a_2", (Place(1, 0),), ((1, 0.5, 0.0),), 2),
        ChangeRule(3, right=()),
    ],
)
def test_requests_survive_json(request_):
    assert from_json(to_json(request_)) == request_


def test_an_edited_grammar_keeps_its_numbers():
    edited = renumbered(grammar("s -> z .5 | a .5\na -> x 1"), grammar("s -> a 1\na -> x .5 | y .5"))
    assert [rule.number for rule in edited.rules] == [4, 1, 2]


def test_a_split_passes_over_a_place_whose_rule_has_been_deleted():
    places = tuple(place for place in OWLS.places if OWLS.rule(place.rule).right[place.position] == "pp")
    changed = apply(apply(OWLS, [DeleteRule(places[0].rule)]), [SplitClass("pp", "pp_2", places)])
    assert [rule.number for rule in changed.rules if "pp_2" in rule.right] == [places[1].rule]
