"""The chart that is filled for full parses alone, beside the whole one."""

import random

import numpy as np
import pytest

from lrs import Corpus, Parser, grammar_from_text
from lrs.analysis.chart import WORDS
from lrs.analysis.context import NO_CONTEXT
from lrs.analysis.lattice import Reading
from lrs.analysis.semiring import INSIDE, VITERBI
from lrs.analysis.survey import Shard, survey
from tests.lrs.analysis import brute


def both(grammar, sentences, ring):
    parser, corpus = Parser(grammar, guess=False), Corpus(sentences)
    reading = Reading(parser.compiled.lexicon, corpus, guess=False)
    model, ones = parser.weighting(ring).model(reading), np.ones(len(corpus.first) - 1, np.int64)
    model = model._replace(mixture=model.mixture._replace(context=parser.compiled.context))
    plain = model._replace(mixture=model.mixture._replace(context=NO_CONTEXT))
    shard = Shard(reading.tokens, corpus.first, ones, 0 * ones, ones)
    return [survey(each, shard).parsed for each in (model, plain)]


@pytest.mark.parametrize("ring", [VITERBI, INSIDE], ids=["best", "summed"])
@pytest.mark.parametrize("seed", range(12))
def test_neighbours_rule_out_no_parse(seed, ring):
    narrow, whole = both(brute.random_grammar(seed), brute.sentences("ab", 6)[1:], ring)
    assert narrow == pytest.approx(whole)


def test_nor_where_symbols_share_their_bits():
    draw, size = random.Random(0), 2 * 64 * WORDS
    lines = [f'c{n}: "w{n}" | c{draw.randrange(size)} c{draw.randrange(size)}' for n in range(size)]
    grammar = grammar_from_text("\n".join(["start: " + " | ".join(f"c{n}" for n in range(size)), *lines]))
    pairs = {rule.left: rule.right for rule in grammar.rules if len(rule.right) == 2}

    def words(name, depth):
        is_leaf = depth == 0 or draw.random() < 0.2
        return [f"w{name[1:]}"] if is_leaf else [w for part in pairs[name] for w in words(part, depth - 1)]

    narrow, whole = both(grammar, [words(f"c{n}", 4) for n in range(0, size, 9)], INSIDE)
    assert np.isfinite(whole).all() and narrow == pytest.approx(whole)
