import numpy as np
import pytest

from benchmarks.damage import text
from lrs import Analyst, Corpus, Parser
from lrs.grammar import Word
from lrs.requests import apply
from sls.loop.description import choice_bits
from sls.operations.division import Divider
from sls.operations.handing_down import handed_down
from tests.grammars import grammar
from tests.sls.operations.test_operations import changed, rules

PHRASES = "s -> n v {} .5 | n {} v .5\nn -> owls .5 | mice .5\nv -> hunt 1\n"
MERGED = grammar(PHRASES.format("pp", "pp") + "pp -> p n 1\np -> of 1 | in 1 | near 1")
APART = grammar(PHRASES.format("pp", "op") + "pp -> p n 1\nop -> of n 1\np -> in 1 | near 1")


@pytest.fixture
def splits(evidence):
    def propose(start, true, rules=100, classes=100, protect=()):
        found, corpus = evidence(start, true, protect), Corpus(text(true, 600, seed=1))
        derivations = Analyst(1).derivations(Parser(start), corpus)
        return found, handed_down(found, derivations, corpus, 1.0, rules, classes)

    return propose


def test_a_distinction_is_handed_down_and_named_for_its_word(splits):
    found, [proposal] = splits(MERGED, APART)
    learned = rules(changed(found, [proposal]))
    assert {"s -> n pp_of v", "pp_of -> p_of n", 'p_of -> "of"', "s -> n v pp"} <= learned
    assert not {'p -> "of"', 'p_of -> "in"'} & learned


def test_its_gain_is_what_the_text_saves_less_the_new_rules(splits):
    found, [proposal] = splits(MERGED, APART)
    corpus = Corpus(text(APART, 600, seed=1))
    best = MERGED.reweighted(
        [
            {"of": 0.5, "in": 0.25, "near": 0.25}.get(getattr(r.right[0], "text", ""), r.probability)
            for r in MERGED.rules
        ]
    )
    before, after = (
        Analyst(1).score(Parser(each), corpus).bits for each in (best, changed(found, [proposal]))
    )
    assert before - after - 80 < proposal.gain < before - after


def test_a_class_that_is_used_alike_everywhere_stays_whole(splits):
    assert splits(MERGED, MERGED)[1] == []


@pytest.mark.parametrize("limit", [{"classes": 1}, {"rules": 1}, {"protect": ["p"]}])
def test_no_split_goes_past_its_room_or_into_what_is_protected(splits, limit):
    assert splits(MERGED, APART, **limit)[1] == []


def test_a_large_class_lends_its_favourites_and_keeps_its_words(splits):
    words = " | ".join(f"w{n} 1" for n in range(200))
    true = grammar(f"s -> n of m .2 | n .8\nn -> {words}\nm -> w0 1")
    found, proposals = splits(grammar(f"s -> n of n .2 | n .8\nn -> {words}"), true)
    split = apply(found.grammar, proposals[0].change)
    assert len(split.rules_of["n"]) >= 199
    assert {rule.right for rule in split.rules_of["n_w0"]} == {(Word("w0"),), ("n",)}


def test_a_rule_leaves_a_side_only_where_it_was_due():
    value = grammar("n -> a 10 | b 10 | c 1")
    division = Divider(value, value.rules).copied(np.array([40.0, 0, 0]), np.array([0.0, 40, 2]))
    assert (division.new > 0).tolist() == [True, False, True]
    assert (division.old > 0).tolist() == [False, True, True]
    assert division.gain < choice_bits([40, 40, 2])


def test_what_a_sample_saves_by_chance_is_not_scaled_up():
    value = grammar("n -> " + " | ".join(f"w{n} 1" for n in range(20)))
    sides = np.random.default_rng(1).multinomial(400, [0.05] * 20, 2).astype(float)
    once, scaled = (Divider(value, value.rules, scale).copied(*sides).gain for scale in (1, 20))
    saved = choice_bits(sides.sum(axis=0)) - sum(map(choice_bits, sides))
    assert scaled - once < 19 * saved / 2


def test_words_that_a_sample_has_once_each_make_no_subclass():
    value = grammar("n -> " + " | ".join(f"w{n} 1" for n in range(2000)))
    inside = (np.arange(2000) < 20).astype(float)
    assert Divider(value, value.rules, 20).deferring(inside, 1 - inside) is None
    assert Divider(value, value.rules, 20).copied(inside, 1 - inside).gain < 0


def test_an_origin_keeps_its_weights_for_the_rules_that_are_deferred_to_it():
    value = grammar("n -> a 1 | b 2 | c 4 | d 1")
    division = Divider(value, value.rules).deferring(
        np.array([200.0, 20, 40, 1]), np.array([9.0, 90, 150, 90])
    )
    assert (division.new > 0).tolist() == [True, False, False, False]
    assert division.old[1] == pytest.approx(2 * division.old[3])
    assert division.deferred[1] == 1 and division.deferred[0] < 0.5
