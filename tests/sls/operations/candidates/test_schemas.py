from dataclasses import replace

import pytest

import sls
from benchmarks.damage import text
from lrs.requests import AddRule, apply
from sls.loop.anatomy import Anatomy
from sls.operations.candidates.schemas import Schemas
from sls.settings import Settings
from tests.grammars import grammar
from tests.sls.operations.test_operations import rules

WORDS = """
    n -> owls 1 | mice 1 | barns 1 | fields 1
    d -> the 1 | some 1
    a -> old 1 | grey 1
    v -> hunt 1 | see 1
    p -> in 1 | near 1
    rel -> that 1
    conj -> and 1
"""
CORE = "s -> np vp 1\nvp -> v np .8 | vp pp .2\npp -> p np 1\nnom -> n .7 | a nom .3\n"
ROUGH = grammar(CORE + "np -> d nom .6 | nom .4" + WORDS)
TRUE = grammar(CORE + "rc -> rel vp 1\nnp -> d nom .4 | nom .25 | np rc .15 | np conj np .2" + WORDS)


def mirrored(value):
    return replace(value, rules=tuple(rule._replace(right=rule.right[::-1]) for rule in value.rules))


def candidates(value):
    return set(Schemas(Anatomy(value, ["n", "a", "v"]), ["conj"]).all())


def test_a_word_class_gets_no_phrase():
    assert not {left for left, _ in candidates(ROUGH)} & {"n", "d", "a", "v", "p", "rel", "conj"}


def test_a_head_last_grammar_gets_its_modifiers_and_markers_on_the_other_side():
    first = {("np", ("np", "pp")), ("rel_phrase", ("rel", "vp")), ("np", ("np", "rel_phrase"))}
    last = {(left, right[::-1]) for left, right in first}
    assert first <= candidates(ROUGH) and last <= candidates(mirrored(ROUGH))
    assert not last & candidates(ROUGH) and not first & candidates(mirrored(ROUGH))


def test_adjunction_is_flat_where_the_user_writes_it_so():
    flat = grammar(
        "start -> s . 1\n"
        + CORE.replace("np vp 1", "np vp 1 | pp , np vp 1")
        + "np -> d nom .6 | nom .4"
        + WORDS
    )
    assert ("s", ("pp", "np", "vp")) in candidates(flat)
    assert ("s", ("pp", "s")) not in candidates(flat)


@pytest.mark.parametrize("turned", [lambda value: value, mirrored])
def test_a_rough_grammar_gains_whole_constructions(turned):
    settings = Settings(workers=1, cycle={"operations": ["generation"]})
    learned = sls.cycle(turned(ROUGH), text(turned(TRUE), 600, seed=1), settings)
    last = learned.history.stages[-1].entry
    assert last.figures["coverage"] == 1 and last.figures["shuffled_coverage"] < 0.25
    assert len(rules(learned.grammar) - rules(turned(ROUGH))) <= 6


CASED = grammar(
    """
    start -> s . 1
    s -> np vp 1
    vp -> v .5 | obj vp .3 | pp vp .2
    pp -> np p 1
    np -> nom .5 | d nom .5
    obj -> acc .5 | d acc .5
    nom -> n .7 | a nom .3
    acc -> m .7 | a acc .3
    m -> owlsi 1"""
    + WORDS
)


def test_a_verbs_argument_modifies_no_noun_and_may_come_in_any_order():
    found = set(Schemas(Anatomy(CASED, ["n", "m", "a", "v"]), ["conj"]).all())
    assert {("np", ("pp", "np")), ("acc", ("n", "acc")), ("vp", ("np", "vp"))} <= found
    assert not {("np", ("obj", "np")), ("nom", ("m", "nom"))} & found


def test_a_phrase_of_words_alone_takes_modifiers_only_if_it_is_a_noun_phrase():
    found = candidates(
        grammar(CORE.replace("v np .8", "v np .4 | v ap .4") + "ap -> a 1\nnp -> d n 1 | n 1" + WORDS)
    )
    assert ("np", ("np", "pp")) in found and ("ap", ("ap", "pp")) not in found


def test_an_aside_may_precede_a_verb_but_not_a_noun():
    lefts = {left for left, _ in Schemas(Anatomy(CASED, ["n", "m", "a", "v"]), []).all()}
    assert "_before_vp" in lefts and "_before_np" not in lefts


def test_an_article_before_a_chain_does_not_make_a_grammar_head_first():
    more = [AddRule(name, (word, "nom"), 0.1) for name in ("np", "obj") for word in ("a", "conj")]
    assert not Anatomy(apply(CASED, more)).head_first
