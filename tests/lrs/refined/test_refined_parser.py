import math
from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest

import sls
from lrs import Analyst, Corpus, LrsError, Parser, RefinedParser
from lrs.forests.posteriors import PosteriorParser
from lrs.grammar import Word, grammar_of
from lrs.refined.parser import refined_parser
from lrs.trees.brackets import to_brackets
from sls.settings import Settings
from tests.grammars import grammar
from tests.treebanks import planted_treebank, random_refinement, tree_probability

WIDE = 60


@pytest.fixture(scope="module")
def learned():
    return sls.cycle(trees=planted_treebank(300), settings=Settings(cycle={"cycles": 1})).grammar


@pytest.mark.parametrize("subclasses", [1, 3, 17])
def test_with_a_wide_beam_the_sums_are_exact(subclasses):
    refined = random_refinement(subclasses, subclasses)
    ours, exact = RefinedParser(refined, beam=WIDE), Parser(refined)
    for tokens in ["a", "ab", "cab", "abcab"]:
        assert ours.parse(list(tokens)).log2_prob == pytest.approx(
            exact.parse(list(tokens)).log2_prob, abs=1e-4
        )


def test_each_tree_is_summed_over_its_subclasses():
    refined = random_refinement(0, 2)
    sums = defaultdict(float)
    for tree, log2_prob in Parser(refined).ranked(list("abc")):
        sums[tree] += 2**log2_prob
    analysis = RefinedParser(refined, beam=WIDE).parse(list("abc"), best=100)
    assert analysis.parses == len(sums) == len(analysis.trees)
    assert {tree: 2**log2_prob for tree, log2_prob in analysis.trees} == pytest.approx(sums, rel=1e-4)
    assert list(analysis.trees[1:]) == sorted(analysis.trees[1:], key=lambda parse: -parse.log2_prob)


@pytest.mark.parametrize("kind", [RefinedParser, PosteriorParser, Parser])
def test_to_ask_for_more_trees_never_changes_the_first(kind):
    texts = [list(text) for text in ("abc", "cabab", "abcabc", "bbacca")]
    for seed in range(3):
        parser = kind(random_refinement(seed, 2))
        firsts = [analysis.trees[:1] for analysis in parser.parse_all(texts, workers=1)]
        assert [analysis.trees[:1] for analysis in parser.parse_all(texts, 20, workers=1)] == firsts


def test_the_tree_is_the_likeliest_and_not_that_of_the_likeliest_derivation():
    plain = grammar("top -> x .4 | y1 .3 | y2 .3 \n x -> w 1 \n y1 -> w 1 \n y2 -> w 1")
    refined = replace(plain, classes=tuple(entry._replace(label=entry.name[0]) for entry in plain.classes))
    assert to_brackets(Parser(refined).parse(["w"]).tree) == "(t (x w))"
    [(tree, log2_prob)] = RefinedParser(refined).parse(["w"]).trees
    assert (to_brackets(tree), 2**log2_prob) == ("(t (y w))", pytest.approx(0.6))


def test_a_narrower_beam_loses_trees_and_probability():
    refined = random_refinement(1)
    narrow, wide = (RefinedParser(refined, beam=beam).parse(list("abcabc")) for beam in (4, WIDE))
    assert narrow.pruned and narrow.parses < wide.parses and narrow.log2_prob < wide.log2_prob


def test_a_long_sentence_does_not_underflow():
    chain = grammar("top -> s 1 \n s -> a s 1e-3 | x 0.999 \n a -> x 0.5 | y 0.5")
    analysis = RefinedParser(chain).parse(["x"] * 60)
    assert analysis.pruned and analysis.log2_prob == pytest.approx(59 * math.log2(5e-4), rel=1e-5)


def test_a_unary_cycle_is_cut():
    analysis = RefinedParser(grammar("top -> s 1 \n s -> b .5 | x .5 \n b -> s .4 | y .6")).parse(["y"])
    assert to_brackets(analysis.tree) == "(top (s (b y)))"


def test_shared_classes_and_word_shapes_are_read_as_the_exact_chart_reads_them(learned):
    ours, exact = RefinedParser(learned, beam=WIDE), Parser(learned)
    for text, guessed in [
        ("she sees the owls .", ()),
        ("They see the voles .", ("voles",)),
        ("the Owl sees X1 .", ("X1",)),
    ]:
        analysis = ours.parse(text.split())
        assert analysis.pruned and analysis.guessed == guessed
        assert analysis.log2_prob == pytest.approx(exact.parse(text.split()).log2_prob, abs=1e-3)
    [(tree, log2_prob)] = ours.parse(["she", "sees", "the", "old", "grey", "owls", "."]).trees
    assert 2**log2_prob == pytest.approx(tree_probability(learned, tree), rel=1e-4)


def test_the_pruned_score_is_a_tight_upper_bound(learned):
    text = [sentence.tokens for sentence in planted_treebank(20, seed=5)] + [("They", "see", "voles", ".")]
    parser = RefinedParser(learned)
    ours, exact = (
        parser.score(text),
        Analyst(1).score(parser.exact, Corpus(text)),
    )
    assert ours[:3] == exact[:3]
    assert exact.bits_per_word - 1e-4 <= ours.bits_per_word < exact.bits_per_word + 0.02


def test_no_parse_no_guess_and_limits(learned):
    assert RefinedParser(random_refinement(0)).parse(["a", "zebra"]).guessed == ("zebra",)
    analysis = RefinedParser(learned, guess=False).parse(["she", "sees", "voles", "."])
    assert not analysis.trees and analysis.fragments
    assert "limit is 3" in RefinedParser(learned, longest=3).parse(list("abcd")).skipped
    assert RefinedParser(learned).parse([]).skipped


def test_workers_change_nothing(learned):
    text, parser = planted_treebank(60, seed=2), RefinedParser(learned)
    alone = list(parser.parse_all(text, best=2, workers=1))
    assert alone == list(parser.parse_all(text, best=2, workers=3))
    assert [analysis.line for analysis in alone] == list(range(1, 61))


def test_only_a_large_refined_grammar_of_the_right_form_is_pruned():
    large = random_refinement(0, 11)
    assert refined_parser(large) and not refined_parser(random_refinement(0, 3))
    ternary = large.rules[-1]._replace(right=("N_0", "N_0", "N_0"))
    assert not refined_parser(replace(large, rules=(*large.rules[:-1], ternary)))
    assert not refined_parser(
        grammar_of(("s", [Word(a + b)], 1) for a, b in product(map(chr, range(200, 280)), repeat=2))
    )
    with pytest.raises(LrsError, match="two classes"):
        RefinedParser(grammar("s -> a s 1 | a 1"))
