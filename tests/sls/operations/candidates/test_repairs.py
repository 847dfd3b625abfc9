import pytest

from lrs import grammar_from_text
from lrs.grammar import Word, spell_rule
from sls.operations.candidates.repairs import Repairer
from tests.grammars import grammar
from tests.sls.operations.scenes import choice, scene, series

GIVEN = grammar("""
    s -> np vp 1
    vp -> v np 1 | vp pp .2
    pp -> p np 1
    np -> d n 1 | n 1
    n -> owls 1
    v -> hunt 1
    d -> the 1
    p -> in 1
    conj -> and 1
""")
OPEN = grammar_from_text(
    'start: np v np\nnp: d n | a n | n\nn: "owls" | ANY\nv: "hunt" | ANY\na: "old" | ANY\nd: "the"\n'
    "ANY.-1: /z\\w+/\n",
    "lark",
    "open",
)


def repairs(text, value=GIVEN):
    evidence, _, trial = scene(value, ["owls hunt owls"])
    found = Repairer(evidence).cheapest(trial.parser, trial.parser.parse(text.split()), None)
    return [" and ".join(spell_rule(*sides) for sides in rules) for rules in found]


def test_one_rule_is_preferred_to_two():
    assert not any(" and " in each for each in repairs("owls owls owls"))


def test_a_phrase_keeps_its_head():
    assert not repairs("owls owls owls")[0].startswith("vp")
    assert repairs("owls hunt the hunt")[0] != "np -> d v"


def test_an_unused_word_links_like_with_like():
    assert repairs("owls hunt owls and owls")[0] == "np -> np conj np"
    assert repairs("owls hunt owls and hunt owls")[0] == "vp -> vp conj vp"


def test_a_rule_that_spells_out_the_sentence_is_the_last_resort():
    assert repairs("owls hunt owls in")[0] == "pp -> p"
    assert repairs("the hunt the")


def test_a_word_sooner_joins_an_open_class_than_a_closed_one():
    assert repairs("owls hunt the hunt", OPEN)[0] == 'n -> "hunt"'
    assert 'n -> "hunt"' not in repairs("owls hunt the hunt")


def test_a_rule_like_the_users_is_preferred_to_a_new_class_for_a_word():
    assert '"' not in repairs("owls hunt old", OPEN)[0]


def test_only_a_few_repairs_are_offered():
    assert 1 < len(repairs("owls hunt owls and owls")) < 10


@pytest.mark.parametrize(("phrases", "has_rules"), [(2, True), (60, False)])
def test_a_very_long_sentence_is_offered_only_words(phrases, has_rules):
    evidence, _, trial = scene(GIVEN, ["owls hunt owls"])
    analysis = trial.parser.parse(["hunt", *["the", "owls"] * phrases])
    added = Repairer(evidence).extended(trial.parser, analysis, None).grammar.rules[len(GIVEN.rules) :]
    assert any(not isinstance(rule.right[0], Word) for rule in added) == has_rules


def test_a_sentence_is_offered_only_so_many_rules():
    names = series("x", 24)
    value = grammar(f"s -> {choice(names)}\nn -> owls 1" + "".join(f"\n{x} -> {x} n 1 | n 1" for x in names))
    evidence, _, trial = scene(value, ["owls"])
    wide = Repairer(evidence).extended(trial.parser, trial.parser.parse(["owls"] * 3), None)
    assert len(value.rules) < len(wide.grammar.rules) < 5000
