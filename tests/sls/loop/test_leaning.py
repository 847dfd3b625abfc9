import math
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from lrs import Analyst, Corpus, Parser
from lrs.grammar import Word
from lrs.text.sentence import Sentence
from sls.levels.text.level import TextLevel
from sls.loop.leaning import leaning
from sls.settings import Settings
from tests.grammars import grammar
from tests.sls.operations.scenes import scene

AMBIGUOUS = grammar("s -> s s .2 | a s a .1 | s y s .1 | a .6\na -> x .5 | y .3 | a a .2")
EITHER = grammar("s -> left x 1 | x right 1\nleft -> x , x 1\nright -> , x x 1")


def analyses(symbol, tokens, start, end):
    """Each as the rules that it applies, with their spans."""
    if isinstance(symbol, Word):
        return [[]] if tokens[start:end] == [symbol.text] else []
    return [
        [(rule, start, end), *(node for part in parts for node in part)]
        for rule in AMBIGUOUS.rules_of[symbol]
        for cuts in combinations(range(start + 1, end), len(rule.right) - 1)
        for parts in product(
            *(
                analyses(below, tokens, *span)
                for below, span in zip(rule.right, pairwise((start, *cuts, end)), strict=True)
            )
        )
    ]


@pytest.mark.parametrize("seed", range(3))
def test_span_factors_agree_with_enumerating_the_analyses(seed):
    """A span's factor counts once, however many classes stand over it."""
    random, sentences = np.random.default_rng(seed), [list("xyxx"), list("xx"), list("yxyxx")]
    tables = [random.uniform(0.2, 3, (len(tokens) + 1,) * 2) for tokens in sentences]
    uses = np.zeros(len(AMBIGUOUS.rules))
    for tokens, table in zip(sentences, tables, strict=True):
        np.fill_diagonal(table[:, 1:], 1.0)
        found = analyses("s", tokens, 0, len(tokens))
        weights = np.array(
            [
                math.prod(rule.probability for rule, *_ in nodes)
                * math.prod(table[span] for span in {node[1:] for node in nodes})
                for nodes in found
            ]
        )
        for nodes, share in zip(found, weights / weights.sum(), strict=True):
            np.add.at(uses, [AMBIGUOUS.rule_index[rule.number] for rule, *_ in nodes], share)
    counts = Analyst(1).counts(Parser(AMBIGUOUS), Corpus(sentences).leaning(tables.__getitem__))
    assert counts.rule_counts == pytest.approx(uses, rel=5e-3)


@pytest.mark.parametrize(("head_first", "sign"), [(True, 1), (None, 0)])
def test_training_favours_the_phrase_that_reaches_a_pause(head_first, sign):
    left, right = scene(EITHER, ["x , x x"], head_first=head_first).trial.rule_counts[:2]
    assert np.sign(round(right - left, 3)) == sign


def test_a_head_last_phrase_is_favoured_if_it_begins_at_a_pause():
    mirrored = grammar("s -> left x 1 | x right 1\nleft -> x x , 1\nright -> x , x 1")
    left, right = scene(mirrored, ["x x , x"], head_first=False).trial.rule_counts[:2]
    assert left > right + 0.01


@pytest.mark.parametrize("head_first", [True, False])
def test_a_phrase_that_passes_a_pause_counts_for_less_unless_it_runs_on_to_the_next(head_first):
    table = leaning(Corpus([list("ab,cde,f")]), head_first, 0.5).bias(slice(0, 1)).reshape(9, 9)
    assert table[0, 6] == 1
    assert table[0, 5] < table[3, 5] / 2


def test_training_leans_less_where_the_user_stated_weights():
    def favour(weights):
        value = grammar(
            "s -> left x 1 | x right 1\nleft -> x , x {} | x x {}\nright -> , x x {} | x x {}".format(
                *weights * 2
            )
        )
        left, right = (
            TextLevel([[Sentence(tuple("x,xx"))] * 9], Settings(workers=1), dev=())
            .trial(value)
            .rule_counts[:2]
        )
        return right / left

    assert favour((1, 1)) > 1.5 * favour((3, 1)) > 1.5


@pytest.mark.parametrize(("length", "calls"), [(2000, 1), (200_001, 2)])
def test_only_a_short_text_keeps_its_factors(length, calls):
    asked = []
    corpus = Corpus([["a"] * length]).leaning(lambda number: asked.append(number) or np.ones(1))
    assert corpus.bias(slice(0, 1)) == corpus.bias(slice(0, 1)) and len(asked) == calls
