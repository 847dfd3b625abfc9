"""Whatever is done to a grammar, its file loads in the stock tools and reads back the same."""

import random
from dataclasses import replace

import lark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrs import requests
from lrs.errors import LrsError
from lrs.formats import grammar_from_text, grammar_to_text, read_grammar
from lrs.grammar import JOIN, Pattern, Word, grammar_of
from tests.lrs.formats.samples import LEXICON, NLTK, RICH, assert_same


def random_request(grammar, chance, step):
    one, other = (chance.choice(grammar.classes).name for _ in range(2))
    rule = chance.choice(grammar.rules)
    places = [place for place in grammar.places if grammar.rule(place.rule).right[place.position] == one]
    symbols = [one, other, Word(f"w{step}"), Word("a'\"b", True), Pattern("[xy]/", -2), Pattern("z*")]
    degree = sum(isinstance(symbol, str) for symbol in rule.right)
    return chance.choice(
        [
            requests.AddRule(one, (Word(f"new{step}"),), 0.01),
            requests.AddRule(one, tuple(chance.choices(symbols, k=chance.randrange(4))), 0.1),
            requests.AddClass(
                chance.choice(["NP-SBJ", "np_17", "DIGIT", "start", ","]), origins=(one,), learned=True
            ),
            requests.ChangeClass(one, chance.choice([f"name{step}", f"NAME{step}", f"_n{step}", "PRP$"])),
            requests.DeleteClass(one),
            requests.DeleteRule(rule.number),
            requests.ChangeRule(rule.number, probability=chance.random()),
            requests.ChangeRule(rule.number, superscripts=tuple(range(degree, 0, -1))),
            requests.MergeClasses((one, other)),
            requests.SplitClass(one, f"{one}_{step}", tuple(places[:1])),
        ]
    )


def changed(grammar, chance):
    for step in range(chance.randrange(5)):
        try:
            grammar = requests.apply(grammar, [random_request(grammar, chance, step)])
        except (LrsError, IndexError):
            continue
    if chance.random() < 0.1:
        grammar = replace(grammar, start=chance.choice(grammar.classes).name)
    if chance.random() < 0.3:
        weights = {rule.number: chance.choice([1, 1, 1e-7, chance.random()]) for rule in grammar.rules}
        totals = {
            name: sum(weights[rule.number] for rule in rules) for name, rules in grammar.rules_of.items()
        }
        grammar = grammar.reweighted(weights[rule.number] / totals[rule.left] for rule in grammar.rules)
    return grammar


@pytest.mark.parametrize("seed", range(25))
def test_a_patched_lark_file_keeps_its_comments_and_stands_alone(seed, tmp_path):
    (tmp_path / "lexicon.lark").write_text(LEXICON)
    (tmp_path / "rich.lark").write_text(RICH)
    grammar, chance = read_grammar(tmp_path / "rich.lark"), random.Random(seed)
    for _ in range(2):
        grammar = changed(grammar, chance)
        text = grammar_to_text(grammar)
        lark.Lark(text)
        again = grammar_from_text(text)
        assert_same(grammar, again)
        assert [text.count(f"keep {number}") for number in range(1, 8)] == [1] * 7
        assert grammar_to_text(again) == text
        grammar = again


@pytest.mark.parametrize("seed", range(25))
def test_a_patched_pcfg_keeps_its_comments_and_loads_in_nltk(seed):
    import nltk

    grammar, chance = grammar_from_text(NLTK, "pcfg"), random.Random(seed)
    for _ in range(2):
        grammar = changed(grammar, chance)
        text = grammar_to_text(grammar, "pcfg")
        assert len(nltk.PCFG.fromstring(text).productions()) == len(grammar.rules)
        again = grammar_from_text(text, "pcfg")
        assert_same(grammar, again)
        assert [text.count(f"keep {number}") for number in range(1, 4)] == [1] * 3
        grammar = again


AWKWARD = st.text("aB_-$ \"'\\/#|[]{}\n\txné,я", min_size=1, max_size=5)
NAMES = st.sampled_from(["start", "_JOIN", "np", "NP", "_x", "null"]) | AWKWARD
REGEXES = st.lists(
    st.sampled_from(["a", "/", r"\/", r"\\", '"', r"\"", "'", r"\n", "\n", r"\x41", r"\p{L}", "b*"]),
    min_size=1,
    max_size=4,
)
TERMINALS = st.builds(Word, AWKWARD, st.booleans()) | st.builds(
    Pattern, REGEXES.map("".join), st.integers(-2, 0), st.just("pattern")
)


@st.composite
def grammars(draw, extra=()):
    names = st.sampled_from(draw(st.lists(NAMES, min_size=1, max_size=4)))
    rights = st.lists(st.one_of(names, TERMINALS, *map(st.just, extra)), max_size=3)
    rules = draw(st.lists(st.tuples(names, rights, st.floats(1e-12, 1)), min_size=1, max_size=8))
    grammar = grammar_of(rules, draw(names))
    classes = tuple(
        entry._replace(label=draw(st.none() | AWKWARD), inline=draw(st.booleans()))
        for entry in grammar.classes
    )
    return replace(grammar, classes=classes)


@given(grammars([JOIN]))
def test_any_grammar_can_be_written_as_lark(grammar):
    text = grammar_to_text(grammar)
    lark.Lark(text)
    assert_same(grammar, grammar_from_text(text))


@given(grammars())
def test_any_grammar_can_be_written_as_a_pcfg(grammar):
    import nltk

    text = grammar_to_text(grammar, "pcfg")
    assert len(nltk.PCFG.fromstring(text).productions()) == len(grammar.rules)
    assert_same(grammar, grammar_from_text(text, "pcfg"))
