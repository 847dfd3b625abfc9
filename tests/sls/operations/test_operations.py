from dataclasses import replace

import pytest

from lrs.grammar import Word, spell_rule
from lrs.requests import AddRule, apply
from sls.errors import SlsError
from sls.loop.evidence import check_protection
from sls.operations import (
    factoring,
    identification,
    retraction,
    specialization,
)
from tests.grammars import OWLS, grammar

TWINS = grammar("""
    s -> a v b .5 | b v .3 | c v c .2
    a -> owls .5 | mice .5
    b -> owls .5 | mice .5
    c -> fish .5 | owls .5
    v -> hunt .5 | fish .5
""")
CASES = grammar("s -> subject v object 1\nsubject -> we .5 | they .5\nobject -> us .5 | them .5\nv -> see 1")
NO_CASES = grammar("s -> np v np 1\nnp -> we 1 | they 1 | us 1 | them 1\nv -> see 1")


def changed(found, proposals):
    return apply(found.grammar, [request for proposal in proposals for request in proposal.change])


def rules(value):
    return {spell_rule(rule.left, rule.right) for rule in value.rules}


def learned(value):
    """As if the loop had made its phrase rules."""
    made = (rule._replace(given=0.0) if isinstance(rule.right[0], str) else rule for rule in value.rules)
    return replace(value, rules=tuple(made))


def test_identification_merges_coextensive_classes_and_no_others(evidence):
    [proposal] = identification.identifications(evidence(TWINS))
    assert proposal.key == "merge a b"
    assert proposal.examples


def test_a_class_inside_another_is_not_identified_with_it(evidence):
    assert not identification.identifications(evidence(grammar("s -> a a 1\na -> b 1\nb -> x .5 | y .5")))


@pytest.mark.parametrize("protect", ["b", "s -> b v", "s->b  v", "2"])
def test_protection_stops_a_merge(evidence, protect):
    check_protection(TWINS, [protect])
    assert not identification.identifications(evidence(TWINS, protect=[protect]))


def test_a_misspelled_protection_is_refused():
    with pytest.raises(SlsError, match="cannot protect bb"):
        check_protection(TWINS, ["bb"])


def test_specialization_finds_the_cases_of_pronouns(evidence):
    found = evidence(NO_CASES, CASES)
    [proposal] = specialization.specializations(found)
    split = changed(found, [proposal])
    [subclass] = [entry for entry in split.classes if entry.learned]
    assert (subclass.name, subclass.origins) == ("np_4", ("np",))
    assert {rule.right[0].text for rule in split.rules_of["np_4"]} in ({"we", "they"}, {"us", "them"})
    assert {rule.right for rule in split.rules} >= {rule.right for rule in NO_CASES.rules_of["np"]}


def test_factoring_names_what_learned_rules_interchange(evidence):
    flat = grammar(
        "s -> d n v 1 | p v 1 | d n w w 1 | p w w 1 | d n w v 1 | p w v 1\n"
        "d -> a 1\nn -> owl 1\np -> it 1\nv -> flew 1\nw -> hoo 1"
    )
    assert not factoring.factorings(evidence(flat))
    found = evidence(learned(flat))
    factored = changed(found, factoring.factorings(found)[:1])
    assert len(factored.rules_of["s"]) in (2, 3)
    assert len(factored.classes) == len(flat.classes) + 1


def test_retraction_takes_back_only_what_the_loop_added(evidence):
    padded = apply(OWLS, [AddRule("np", (Word("voles"),), 0.01), AddRule("s", ("np", "v", "np"), 0.01)])
    found = evidence(padded, OWLS)
    assert rules(changed(found, [*retraction.idle(found), *retraction.redundant(found)])) == rules(OWLS)
    given = replace(padded, rules=tuple(rule._replace(given=rule.probability) for rule in padded.rules))
    found = evidence(given, OWLS)
    assert not [*retraction.idle(found), *retraction.redundant(found)]
