from itertools import product

import pytest

import sls
from sls.operations import generation
from sls.operations.candidates.gaps import Candidate, Gap
from sls.operations.candidates.mixture import Alternative
from sls.operations.candidates.search import GLANCE, THOROUGH, Search
from sls.settings import Settings
from tests.grammars import OWLS, grammar
from tests.sls.operations.scenes import choice, never, scene, series

NOTHING = Search([], [], 0, 0, 0.0)


def gap(*alternatives, source="the chart"):
    """From pairs such as ("vp v", 100.0): a rule's classes, and its gain."""
    candidates = (
        (Candidate(text.split()[0], tuple(text.split()[1:]), source), Alternative(0, gain, 0.1))
        for text, gain in alternatives
    )
    return Gap(list(candidates), [], 1.0)


@pytest.fixture(scope="module")
def owls():
    return scene(OWLS, ["owls hunt mice"]).evidence


def test_a_rule_is_doubted_only_if_a_rival_is_close(owls):
    assert "vp -> vp np" in generation.doubt_about(owls, gap(("vp v", 100.0), ("vp vp np", 99.5)))
    assert not generation.doubt_about(owls, gap(("vp v", 100.0), ("vp vp np", 70.0)))


def test_a_doubt_names_only_a_few_rivals(owls):
    rivals = [("vp" + " np" * length, 100.0) for length in range(1, 20)]
    assert 0 < generation.doubt_about(owls, gap(*rivals)).count("->") < 10


def test_in_a_bare_lexicon_a_slight_rule_waits_for_the_great_ones():
    bare = scene(grammar("n -> owls 1\nv -> hunt 1\nd -> the 1"), ["owls"]).evidence
    found = NOTHING._replace(gaps=[gap(("n d n", 1000.0)), gap(("v v n", 800.0)), gap(("n n n", 30.0))])
    assert [edit.key for edit in generation._single(bare, found)] == ["add n -> d n", "add v -> v n"]


def test_a_clause_may_stand_without_the_particle_that_the_start_class_had_with_it():
    value = grammar("top -> s q 1\ns -> n v 1\nn -> owls 1 | mice 1\nv -> hunt 1 | hide 1\nq -> eh 1")
    lines = [" ".join(words) for words in product(["owls", "mice"], ["hunt", "hide"], ["", "eh"])]
    edits = generation.generations(*scene(value, lines * 20), 0, never, 10, GLANCE)
    assert [edit.key for edit in edits] == ["add top -> s"]


def test_a_coordinator_is_a_word_whose_neighbours_are_alike():
    value = grammar("s -> n v 1\nn -> owls 1\nv -> hunt 1\nconj -> and 1\nrel -> that 1")
    lines = [f"{first} that {second}" for first, second in product(["owls", "hunt"], repeat=2)]
    found = scene(value, [*lines, "owls and owls", "hunt and hunt"])
    assert generation._coordinators(*found) == ["conj"]


@pytest.mark.parametrize(("phrases", "is_rough"), [(2, True), (70, False)])
def test_schemas_are_only_for_a_grammar_that_gives_few_enough(phrases, is_rough):
    nested = "".join(f"x{n} -> v n 1 | v x{(n + 1) % phrases} 1\n" for n in range(phrases))
    value = grammar(f"s -> n x0 1\n{nested}n -> owls 1\nv -> hunt 1")
    assert bool(generation._schematic(*scene(value, ["owls hunt owls"]), never)) == is_rough


def test_no_schema_is_worked_out_for_a_grammar_of_very_many_rules(monkeypatch):
    rights = " | ".join(f"{' '.join(right)} 1" for right in product("nv", repeat=11))
    found = scene(grammar(f"s -> n v 1 | {rights}\nn -> owls 1\nv -> hunt 1"), ["owls hunt"])
    monkeypatch.setattr(generation, "Schemas", None)
    assert generation._schematic(*found, never) == {}


def contested(value, lines, *rules, **options):
    found = scene(grammar(value), lines, **options)
    schematic = {(rule.split()[0], tuple(rule.split()[1:])): "adjunction" for rule in rules}
    return [edit.key for edit in generation._contested(*found[:2], NOTHING, schematic, 1)]


def test_of_schematic_rules_that_fit_alike_the_one_whose_phrase_reaches_a_pause_wins():
    value = "s -> x x 1\nleft -> x c x 1\nright -> c x x 1\nx -> owls 1\nc -> , 1"
    for rules in ("s left x", "s x right"), ("s x right", "s left x"):
        assert contested(value, ["owls , owls owls"] * 50, *rules, head_first=True) == ["add s -> x right"]


def test_very_long_sentences_have_no_say_in_the_contest():
    value, usual = "s -> x x 1\nx -> owls 1", ["owls owls"] * 50
    assert contested(value, usual + ["owls " * 9] * 20, "s s x")
    assert not contested(value, usual + ["owls " * 70] * 20, "s s x")


@pytest.mark.parametrize(("odd", "efforts"), [(200, [GLANCE, THOROUGH]), (0, [GLANCE])])
def test_a_thorough_search_follows_only_where_a_glance_has_filled_a_great_gap(monkeypatch, odd, efforts):
    made, real = [], generation.search
    monkeypatch.setattr(
        generation, "search", lambda *given, effort: made.append(effort) or real(*given, effort=effort)
    )
    nouns = series("owl", 40)
    value = grammar(f"s -> n vp 1\nvp -> v 1 | v p 1\nv -> hunt 1\np -> up 1\nn -> {choice(nouns)}")
    lines = [[noun, "hunt", *rest] for noun in nouns for rest in ([], ["up"])] * 20
    lines += [[first, "hunt", second] for first, second in product(nouns, nouns)][:odd]
    sls.cycle(value, lines, Settings(workers=1, cycle={"cycles": 1, "operations": ["generation"]}))
    assert made == efforts


def test_a_schematic_rule_is_offered_with_the_users_own_class_for_its_helper():
    value = grammar("s -> np vp 1\nnp -> n 1\nvp -> v 1 | v np 1\nn -> owls 1\nv -> hunt 1\nconj -> and 1")
    found = generation.spelled_out(*scene(value, ["owls and owls hunt", "owls hunt and hunt"]))
    assert ("np", ("np", "conj", "np")) in found
    assert not any(symbol.startswith("_") for _, right in found for symbol in right)


def test_a_unary_rival_of_a_longer_rule_enters_the_contest():
    found = scene(
        grammar("s -> x x 1\nx -> n 1\nn -> owls 1\np -> we 1"), ["owls owls", "we we", "owls we"] * 50
    )
    searched = NOTHING._replace(gaps=[gap(("s x p", 100.0), ("x p", 60.0))])
    assert "add x -> p" in [edit.key for edit in generation._contested(*found[:2], searched, {}, 5)]
