import math
import random
from collections import Counter
from itertools import islice, product

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from lrs import LrsError, Parser, grammar_from_text, grammar_of, to_brackets
from lrs.grammar import Word
from lrs.synthesis import Synthesizer
from lrs.synthesis.invention import invented
from tests.grammars import OWLS, grammar

MORPHS = """
%declare _JOIN
start: _noun "hunt" | "barn owls" _noun
_noun: stem _JOIN ending
stem: "owl" | "vole"
ending: "s" |
"""


def lark(text):
    return grammar_from_text(text, "lark", "test")


def said(sentences, count):
    return [" ".join(sentence.tokens) for sentence in islice(sentences, count)]


def near(count, total, probability):
    return abs(count - total * probability) < 4 * math.sqrt(total * probability * (1 - probability))


def test_case_20_sentences_come_at_the_rate_that_analysis_gives():
    counts, parser = Counter(said(Synthesizer(OWLS).sample(), 20_000)), Parser(OWLS)
    assert 2 ** parser.parse("owls hunt mice").log2_prob == pytest.approx(0.054)
    for sentence in ("owls hunt mice", "barns hunt barns", "owls hunt mice in barns"):
        assert near(counts[sentence], 20_000, 2 ** parser.parse(sentence).log2_prob)


def test_case_19_a_grammar_that_may_never_end_gives_the_sentences_that_do():
    synthesizer = Synthesizer(grammar("s -> s s .6 | a .4"))
    assert synthesizer.mass == pytest.approx(2 / 3)
    counts = Counter(said(synthesizer.sample(), 4000))
    assert near(counts["a"], 4000, 0.4 * 1.5)
    assert near(counts["a a"], 4000, 0.6 * 0.4 * 0.4 * 1.5)


@pytest.mark.parametrize(
    "text", ["s -> s s .5 | a .5", "s -> s s s .999 | a .001", "s -> s s .6 | .3 | a .1"]
)
def test_explosive_grammars_do_not_hang(text):
    synthesizer = Synthesizer(grammar(text))
    assert len(said(synthesizer.sample(), 200)) == 200
    assert len(set(said(synthesizer.most_probable(), 5))) == 5


def test_a_grammar_with_no_sentence_is_refused():
    with pytest.raises(LrsError, match="no sentence can be made"):
        Synthesizer(grammar("s -> a s 1"))


def test_lengths_that_never_come_end_the_search(monkeypatch):
    monkeypatch.setattr("lrs.limits.MAX_SAMPLING_STEPS", 2000)
    monkeypatch.setattr("lrs.synthesis.search.MAX_SEARCH_STEPS", 2000)
    with pytest.raises(LrsError, match="too rare"):
        next(Synthesizer(OWLS).sample(max_words=2))
    assert not list(Synthesizer(OWLS).most_probable(max_words=2))


def test_lengths_are_kept_to():
    assert {len(s.tokens) for s in islice(Synthesizer(OWLS).sample(min_words=4, max_words=7), 200)} == {5, 7}


def test_a_finite_language_with_a_cycle_is_listed_once():
    sentences = list(Synthesizer(grammar("s -> b .5 | x .5\nb -> s .4 | y .6")).most_probable())
    assert [(s.tokens, 2**s.log2_prob) for s in sentences] == [(("x",), 0.5), (("y",), pytest.approx(0.3))]


def test_ambiguity_does_not_hold_up_the_listing():
    assert said(Synthesizer(grammar("s -> s s .4 | a .6")).most_probable(), 40)[-1] == " ".join("a" * 40)


@given(st.integers(0, 10**6))
def test_most_probable_first_agrees_with_parsing_every_short_string(seed):
    chance, symbols = random.Random(seed), ["s", "t", Word("a"), Word("b")]
    rules = [(left, chance.choices(symbols, k=chance.randint(1, 3)), chance.random()) for left in "ssstt"]
    rules = grammar_of([*rules, ("s", [Word("a")], 1), ("t", [Word("b")], 1)])
    strings = [tokens for length in range(1, 6) for tokens in product("ab", repeat=length)]
    best = {
        a.tokens: a.trees[0].log2_prob for a in Parser(rules, False).parse_all(strings, workers=1) if a.trees
    }
    listed = {s.tokens: s.log2_prob for s in islice(Synthesizer(rules).most_probable(), 12)}
    scores = list(listed.values())
    assert scores == pytest.approx(sorted(scores, reverse=True))
    assert all(best[tokens] == pytest.approx(score) for tokens, score in listed.items() if len(tokens) < 6)
    assert all(tokens in listed for tokens, score in best.items() if score > scores[-1] + 1e-9)


def test_a_given_class():
    assert said(Synthesizer(OWLS, "pp").most_probable(), 3) == ["in owls", "in mice", "in barns"]
    with pytest.raises(LrsError, match="no class zz"):
        Synthesizer(OWLS, "zz")


def test_morphs_join_and_trees_are_those_of_analysis():
    sentences, parser = list(Synthesizer(lark(MORPHS)).most_probable()), Parser(lark(MORPHS))
    assert len(sentences) == 8
    assert {("owl", "hunt"), ("barn", "owls", "voles")} < {sentence.tokens for sentence in sentences}
    for sentence in sentences:
        assert to_brackets(sentence.tree) == to_brackets(parser.parse(sentence.tokens).tree)


def test_fallbacks_are_used_only_when_asked_for_or_needed():
    rules = lark('start: "a" | OTHER\nOTHER.-1: /x+/')
    assert set(said(Synthesizer(rules).sample(), 50)) == {"a"}
    assert {"a", "x"} <= set(said(Synthesizer(rules, invent=True).sample(), 50))
    assert said(Synthesizer(lark("start: OTHER\nOTHER.-1: /x{3}/")).sample(), 1) == ["xxx"]


@pytest.mark.parametrize(
    "pattern",
    [r"[a-z]+ing", r"\d{4}-\d\d", r"\w+@\w+\.(com|org)", r"\p{Greek}+", r'"[^"]*"', r"(?i)[^a-z\W]+"],
)
def test_invented_words_match_their_pattern(pattern):
    chance = random.Random(1)
    assert all(regex.fullmatch(pattern, invented(pattern, chance)) for _ in range(20))


def test_a_deep_derivation_needs_no_recursion():
    [sentence] = islice(Synthesizer(grammar("s -> a s .9995 | a .0005")).sample(1, 2000, 9000), 1)
    assert set(sentence.tokens) == {"a"}
