import math
from itertools import islice

import numpy as np
import pytest

from lrs import LrsError, Parser, Tree, grammar_from_text, limits, read_grammar, read_sentences, to_brackets
from lrs.grammar import Word, grammar_of
from lrs.trees.tree import leaves
from tests.grammars import OWLS, grammar

BINARY = grammar("s -> s s .4 | a .6")
CYCLIC = grammar("s -> b .5 | x .5\nb -> s .4 | y .6")


def lark(text):
    return Parser(grammar_from_text(text, "lark", "test.lark"))


def expected_uses(parser, sentence, left, *right):
    rules = [(rule.left, rule.right) for rule in parser.grammar.rules]
    return parser.chart(sentence).rule_counts[rules.index((left, right))]


def test_an_ambiguous_sentence_has_all_its_parses():
    parser = Parser(OWLS)
    analysis = parser.parse("owls hunt mice in barns", best=5)
    assert analysis.parses == 2
    assert [2**parse.log2_prob for parse in analysis.trees] == pytest.approx([0.00432, 0.00216])
    assert 2**analysis.log2_prob == pytest.approx(0.00648)
    assert to_brackets(analysis.tree) == "(s (np owls) (vp (vp (v hunt) (np mice)) (pp (p in) (np barns))))"
    assert expected_uses(parser, analysis.tokens, "vp", "vp", "pp") == pytest.approx(2 / 3)


def test_the_chart_has_posteriors_and_what_no_parse_uses():
    spans = {span[:3]: span for span in Parser(OWLS).chart("owls hunt mice in barns").spans()}
    assert spans[2, 5, "np"].posterior == pytest.approx(1 / 3)
    assert 2 ** spans[2, 5, "np"].log2_inside == pytest.approx(0.2 * 0.3 * 0.2)
    assert spans[0, 3, "s"].posterior == 0
    assert (0, 2, "np") not in spans


def test_without_a_parse_posteriors_are_over_fragments():
    chart = Parser(OWLS).chart("owls mice")
    assert chart.log2_prob is None
    assert [span[:3] for span in chart.spans(0.99)] == [(0, 1, "np"), (1, 2, "np")]


def test_optional_parts_add_up():
    assert lark('start: x? x? "b"\nx: "a"').parse("a b").log2_prob == pytest.approx(-1)


def test_a_word_may_be_in_several_classes():
    parser = lark('start: N V | V N\nN: "fish" | "swim"\nV: "fish" | "swim"')
    assert parser.parse("fish swim").parses == 2


def test_unary_cycles_give_infinitely_many_parses():
    parser = Parser(CYCLIC)
    analysis = parser.parse("x", best=3)
    assert (2**analysis.log2_prob, analysis.parses) == (pytest.approx(0.625), math.inf)
    assert [2**parse.log2_prob for parse in analysis.trees] == pytest.approx([0.5, 0.1, 0.02])
    assert expected_uses(parser, "x", "b", "s") == pytest.approx(0.25)


def test_a_cycle_that_rounds_to_certainty_still_ends():
    parser = Parser(grammar("s -> b 1 | x 1e-30\nb -> s 1"))
    assert parser.parse("x").tree == Tree("s", ("x",))


def test_an_empty_rule():
    analysis = Parser(grammar("s -> d owls 1\nd -> the .75 | .25")).parse("owls")
    assert (analysis.parses, analysis.log2_prob) == (1, -2)
    assert analysis.tree == Tree("s", (Tree("d", ()), "owls"))


def test_many_optional_parts_do_not_take_exponential_time():
    analysis = Parser(grammar(f"s -> {'d ' * 60} 1\nd -> a .5 | .5")).parse(["a"] * 30)
    assert analysis.parses == math.comb(60, 30)
    assert len(analysis.tree.children) == 60


@pytest.mark.parametrize("rule", ["a s", "s a"])
@pytest.mark.parametrize("length", [40, 200])
def test_long_sentences_do_not_underflow(rule, length):
    parser = Parser(grammar(f"s -> {rule} 1e-10 | a .9999999999"))
    chart = parser.chart(["a"] * length)
    assert chart.log2_prob * math.log10(2) == pytest.approx(-10 * (length - 1))
    assert chart.rule_counts == pytest.approx([length - 1, 1])


def test_a_likelier_class_over_the_same_spans_does_not_cause_underflow():
    parser = Parser(grammar("s -> s s 1e-10 | a 1\nother -> a other .9 | a .1"))
    analysis = parser.parse(["a"] * 120)
    assert analysis.log2_prob == pytest.approx(analysis.trees[0].log2_prob + math.log2(analysis.parses))


@pytest.mark.parametrize("length", [30, 37, 70, 150])
def test_counts_stay_exact_past_int64(length):
    catalan = math.comb(2 * length - 2, length - 1) // length
    assert Parser(BINARY).parse(["a"] * length).parses == catalan


def test_tied_trees_are_distinct_and_in_a_fixed_order():
    trees = Parser(BINARY).parse("a a a a", best=3).trees
    assert [2**parse.log2_prob for parse in trees] == pytest.approx([0.0082944] * 3)
    assert len({parse.tree for parse in trees}) == 3
    assert trees == tuple(islice(Parser(BINARY).ranked("a a a a"), 3))


def test_a_string_of_prose_is_cut_into_sentences():
    assert [found.tokens[0] for found in Parser(OWLS).parse_all("Owls hunt. Mice hunt.")] == ["Owls", "Mice"]


def test_ranking_is_lazy():
    assert len(list(islice(Parser(BINARY).ranked(["a"] * 60), 20))) == 20


def test_fragments_cover_a_sentence_without_a_parse():
    analysis = Parser(OWLS, guess=False).parse("owls hunt mice voles in barns")
    assert (analysis.parses, analysis.log2_prob, analysis.trees, analysis.guessed) == (0, None, (), ())
    assert [tree.label for tree in analysis.fragments] == ["s", "?", "pp"]


def test_a_start_class_without_rules():
    analysis = Parser(grammar_of([("A", [Word("a")], 1)], start="S")).parse("a a")
    assert analysis.fragments == (Tree("A", ("a",)),) * 2


def test_a_rule_of_probability_zero_makes_no_parse():
    parser = Parser(OWLS)
    weights = [0 if rule.right == ("np", "pp") else rule.probability for rule in OWLS.rules]
    assert parser.reweighted(weights).parse("owls hunt mice in barns").parses == 1
    assert parser.reweighted(weights).grammar == OWLS.reweighted(weights)
    assert parser.parse("owls hunt mice in barns").parses == 2
    with pytest.raises(LrsError, match="10 rules"):
        parser.reweighted([1.0])


def test_inline_classes_are_spliced_out():
    assert (
        to_brackets(lark('start: w+ _end\nw: "a"\n_end: "b"').parse("a a b").tree) == "(start (w a) (w a) b)"
    )


def test_sentences_past_a_limit_are_skipped_and_the_rest_go_on(monkeypatch):
    analyses = list(Parser(BINARY, longest=5).parse_all([["a"] * 6, ["a"] * 5]))
    assert "limit is 5" in analyses[0].skipped
    assert (analyses[1].skipped, analyses[1].parses) == (None, 14)
    monkeypatch.setattr(limits, "MAX_CHART_ITEMS", 500)
    large, small = Parser(BINARY).parse_all([["a"] * 40, ["a"] * 3])
    assert "chart" in large.skipped
    assert small.parses == 2


def test_a_tree_of_exponential_size_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DERIVATION_NODES", 10_000)
    doubling = "\n".join(f"e{n} -> e{n + 1} e{n + 1} 1" for n in range(20))
    with pytest.raises(LrsError, match="10,000 nodes"):
        Parser(grammar(f"s -> a e0 1\n{doubling}\ne20 -> 1")).parse("a")


def test_pruning_drops_unlikely_trees_and_keeps_the_totals():
    unlikely = grammar("s -> a x .999 | y c .001\nx -> b c 1\ny -> a b 1\na -> A 1\nb -> B 1\nc -> C 1")
    exact, pruned = (Parser(unlikely, beam=beam).parse("A B C", best=5) for beam in (None, 5))
    assert (len(exact.trees), exact.pruned) == (2, False)
    assert (pruned.trees, pruned.pruned) == (exact.trees[:1], True)
    assert (pruned.log2_prob, pruned.parses) == (exact.log2_prob, 2)


def test_pruning_never_loses_the_only_parse():
    unlikely = grammar("s -> a x .999 | y c .001\nx -> b b 1\ny -> a b 1\na -> A 1\nb -> B 1\nc -> C 1")
    analysis = Parser(unlikely, beam=5).parse("A B C")
    assert (analysis.parses, len(analysis.trees), analysis.pruned) == (1, 1, False)


def test_the_published_atis_counts(corpora):
    lines = (corpora / "atis/atis_sentences.txt").read_text("latin-1").splitlines()
    counts, texts = zip(*(line.split(":", 1) for line in lines if line[:1].isdigit()), strict=True)
    parser = Parser(read_grammar(corpora / "atis/atis.cfg", encoding="latin-1"), guess=False)
    assert len(counts) == 98
    assert [found.parses for found in parser.parse_all(map(str.split, texts))] == list(map(int, counts))


def test_the_reference_probabilities_of_a_treebank_grammar(corpora):
    parser = Parser(read_grammar(corpora / "gum-tags/grammar.pcfg"))
    analyses = list(parser.parse_all(read_sentences(corpora / "gum-tags/sentences.tok")))
    found = [(analysis.log2_prob, analysis.trees[0].log2_prob) for analysis in analyses]
    assert np.array(found) == pytest.approx(
        np.loadtxt(corpora / "gum-tags/expected.tsv", skiprows=1), abs=1e-6
    )
    assert all(tuple(leaves(analysis.tree)) == analysis.tokens for analysis in analyses)
