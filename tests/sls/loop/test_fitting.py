"""Weights that are fitted to brackets."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import sls
from lrs import Parser, to_brackets
from lrs.trees.brackets import from_brackets
from lrs.trees.spans import Bracket
from lrs.trees.tree import leaves
from sls.loop.corrections import Corrections
from sls.loop.fitting import WRONG, expect, fitted, forests_of
from sls.runs.given import bracketed
from sls.settings import Settings
from sls.suites.reading import Item
from tests.grammars import OWLS, grammar

NOUNS = "owls", "mice", "barns"
LOW = [f"(? {a} (? hunt (? {b} (? in {c}))))" for a, b, c in product(NOUNS, repeat=3)]


def corrections(*trees):
    return Corrections(bracketed(trees, None))


def summed(parser, given, weights=1.0):
    forests, uses = forests_of(parser, given, given.sentences), np.zeros(len(parser.probabilities) + 1)
    weights = forests.weight * np.append(weights * np.ones(len(uses) - 1), 1.0)[forests.rule]
    plain = expect(forests, weights, np.ones(len(forests.score)), uses.copy())
    return expect(forests, weights, np.exp(forests.score), uses) - plain, uses[:-1]


@pytest.mark.parametrize("inline", [(), ("vp",), ("np", "pp")])
def test_the_sums_are_those_over_all_trees_and_a_span_counts_once_whatever_marks_are_beside_it(inline):
    rules = grammar(
        "s -> np vp 1\nvp -> v np 2 | vp pp 1 | vp , 1\npp -> p np 1\nv -> hunt 1\np -> in 1\n"
        "np -> np pp 1 | np , 1 | n 3\nn -> owls 1 | mice 1"
    )
    parser = Parser(replace(rules, classes=tuple(c._replace(inline=c.name in inline) for c in rules.classes)))
    tree = from_brackets("(? owls (? hunt (? mice (? in owls)) , (? in mice)))")
    given = corrections(tree)
    own, weights, scored, uses = given.of[leaves(tree)], [], [], []
    for (derivation, bits), parse in zip(
        *(f(leaves(tree)) for f in (parser.derivations, parser.ranked)), strict=True
    ):
        spans = own.spans_of(parse.tree)
        weights.append(2**bits)
        scored.append(2**bits * math.exp(len(spans & own.spans) - WRONG * len(spans - own.spans)))
        nodes = [derivation]
        for node in nodes:
            nodes += [child for child in node.children if not isinstance(child, str)]
        uses.append(np.bincount([node.rule.number - 1 for node in nodes], minlength=len(rules.rules)))
    ratio, counts = summed(parser, given)
    assert len(weights) > 5 and ratio == pytest.approx(math.log(sum(scored) / sum(weights)))
    assert counts == pytest.approx(np.array(scored) @ uses / sum(scored))


def test_a_cycle_of_unary_rules_is_cut_where_it_matters_least():
    rules = grammar("s -> a c 1\na -> b 9 | y 1\nb -> x 99 | a 1\nc -> z z 1")
    uses = summed(Parser(rules), corrections("(? x (? z z))"))[1]
    assert uses == pytest.approx([1, 1, 0, 1, 0, 1])


def test_the_best_trees_come_to_have_the_brackets_and_each_class_still_sums_to_one():
    given, parser = corrections(*LOW), Parser(OWLS)
    new = fitted(parser, given)
    assert all(given.errors(parser)) and not any(given.errors(new))
    assert np.bincount(new.compiled.lefts, new.probabilities) == pytest.approx(1)
    assert fitted(parser, corrections("(? owls (? owls owls))")) is parser


def test_a_run_ends_with_the_fit_unless_the_suite_forbids_it():
    """The raw text is all for the high attachment, and outweighs the brackets."""
    settings = Settings(workers=1, cycle={"operations": []})
    rules = grammar(
        "s -> np vp 1\nvp -> v np .6 | vp pp .4\npp -> p np 1 | now 1\nv -> hunt 1\np -> in 1\n"
        "np -> np of n .1 | np p np .1 | owls .3 | mice .3 | barns .2\nn -> prey 1"
    )
    low = [f"(? {a} (? hunt (? {b} in {c})))" for a, b, c in product(NOUNS, repeat=3)]
    text = [f"{a} hunt {b}{' now' * n}" for a, b, n in product(NOUNS, NOUNS, (0, 1, 2))] * 4

    def tree(**more):
        learned = sls.cycle(rules, text, settings, brackets=low, **more).grammar
        return to_brackets(Parser(learned).parse("owls hunt mice in barns").tree)

    high = Item(("owls", "hunt", "mice", "in", "barns"), brackets=(Bracket("?", 1, 3),))
    assert "(vp (vp" not in tree() and "(vp (vp" in tree(suite=[high])
