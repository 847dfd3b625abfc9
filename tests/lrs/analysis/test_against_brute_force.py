import math
import random
from itertools import islice

import numpy as np
import pytest

from lrs import Analyst, Corpus, Parser
from lrs.grammar import JOIN
from lrs.trees.tree import leaves
from tests.lrs.analysis import brute

KINDS = {
    "plain": {"empty": False, "cycles": False},
    "empty rules": {"cycles": False},
    "cycles": {},
    "joins": {"empty": False, "cycles": False, "joins": True},
    "everything": {"joins": True},
}
each_grammar = pytest.mark.parametrize(
    ("kind", "seed"), [(kind, seed) for kind in KINDS for seed in range(8)]
)


def case(kind, seed):
    grammar = brute.random_grammar(seed, **KINDS[kind])
    joins = KINDS[kind].get("joins")
    texts = brute.sentences(["a", "b", "ab", "abb"], 3) if joins else brute.sentences("ab", 4)
    return grammar, random.Random(seed).sample(texts, 10)


def probability(derivation):
    below = [probability(child) for child in derivation.children if not isinstance(child, str)]
    return derivation.rule.probability * math.prod(below)


def spelled(derivation):
    symbols = [symbol for symbol in derivation.rule.right if symbol is not JOIN]
    for symbol, child in zip(symbols, derivation.children, strict=True):
        assert symbol == child.name if isinstance(symbol, str) else symbol.text == child
    return "".join(child if isinstance(child, str) else spelled(child) for child in derivation.children)


@each_grammar
def test_probability_best_parse_and_count(kind, seed):
    grammar, texts = case(kind, seed)
    weights = [rule.probability for rule in grammar.rules]
    for tokens, analysis in zip(texts, Parser(grammar, guess=False).parse_all(texts), strict=True):
        graph = brute.hypergraph(grammar, tokens)
        assert analysis.parses == brute.parse_count(graph)
        if analysis.parses:
            assert 2**analysis.log2_prob == pytest.approx(brute.weight(graph, weights), rel=1e-9)
            assert 2 ** analysis.trees[0].log2_prob == pytest.approx(brute.weight(graph, weights, max))
        covering = [analysis.tree] if analysis.parses else analysis.fragments
        assert tuple(leaf for tree in covering for leaf in leaves(tree)) == tokens


@each_grammar
def test_derivations_come_in_order_and_none_is_missed(kind, seed):
    grammar, texts = case(kind, seed)
    parser = Parser(grammar, guess=False)
    for tokens in texts[:5]:
        graph = brute.hypergraph(grammar, tokens)
        found = list(islice(parser.derivations(tokens), 30))
        scores = [2**log2_prob for _, log2_prob in found]
        assert len({derivation for derivation, _ in found}) == min(30, brute.parse_count(graph))
        assert scores == sorted(scores, reverse=True)
        assert scores == pytest.approx([probability(derivation) for derivation, _ in found], rel=1e-9)
        assert all(spelled(derivation) == "".join(tokens) for derivation, _ in found)
        if brute.parse_count(graph) < 500:
            every = [
                math.prod(grammar.rules[index].probability ** uses for index, uses in rules.items())
                for rules in brute.enumerated(graph)
            ]
            assert scores == pytest.approx(sorted(every, reverse=True)[:30], rel=1e-9)


@each_grammar
def test_rule_counts_are_the_derivative_of_the_bits(kind, seed):
    grammar, texts = case(kind, seed)
    parser, corpus, analyst = Parser(grammar, guess=False), Corpus(texts + texts[:2]), Analyst(1)
    counts = analyst.counts(parser, corpus).rule_counts
    for index in range(len(counts)):
        nudge = 1e-5 * (np.arange(len(counts)) == index)
        low, high = (
            analyst.score(parser.reweighted(parser.probabilities * np.exp(d)), corpus)
            for d in (-nudge, nudge)
        )
        assert counts[index] == pytest.approx((low.bits - high.bits) * math.log(2) / 2e-5, abs=1e-6)


@each_grammar
def test_sampled_derivations_use_rules_as_often_as_expected(kind, seed):
    grammar, texts = case(kind, seed)
    parser, corpus, analyst = Parser(grammar), Corpus(texts * 400), Analyst(1)
    expected = analyst.counts(parser, corpus).rule_counts
    nodes = analyst.derivations(parser, corpus, seed)
    drawn = np.bincount(nodes.rule[nodes.rule >= 0], minlength=len(expected))
    assert np.all(np.abs(drawn - expected) <= 8 * np.sqrt(expected) + 3)
    for node in np.flatnonzero(nodes.parent >= 0)[:200]:
        above = nodes.parent[node]
        assert (
            grammar.rules[nodes.rule[above]].right[
                grammar.places[grammar.first_place[nodes.rule[above]] + nodes.place[node]].position
            ]
            == grammar.classes[nodes.kind[node]].name
        )
        assert nodes.sentence[above] == nodes.sentence[node]
        assert nodes.start[above] <= nodes.start[node] <= nodes.end[node] <= nodes.end[above]
