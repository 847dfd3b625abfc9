import math

import numpy as np
import pytest

from lrs import LrsError, Parser, Tree
from lrs.refined.given import derivations, given_trees, merging_losses, tree_bits
from lrs.text.sentence import Sentence
from lrs.trees.brackets import from_brackets
from sls.levels.trees.model import laid_out
from sls.levels.trees.treebank import numbered_trees, treebank
from sls.settings.trees import TreesSettings
from tests.treebanks import random_refinement, tree_probability

TREE = from_brackets("(TOP (S (NP (N a)) (VP (V b) (NP (N c)))))")
FIRST = np.array([0])


def model_for(grammar, *trees):
    sentences = [Sentence((), tree=tree) for tree in trees]
    given, size = numbered_trees(sentences), len(sentences)
    return laid_out(grammar, treebank(given, size, np.arange(size), TreesSettings(shapes=False)))


def given_of(model):
    [given] = model.bank.given.chunks
    return given


@pytest.mark.parametrize("subclasses", [1, 2, 17])
def test_a_tree_costs_the_sum_over_its_derivations(subclasses):
    grammar = random_refinement(0, subclasses)
    model = model_for(grammar, TREE, from_brackets("(TOP (S (V a)))"))
    bits = tree_bits(model.blocks, model.counts, given_of(model), np.arange(2), model.counts[:0])
    assert bits.tolist() == [pytest.approx(-math.log2(tree_probability(grammar, TREE)), rel=1e-6), math.inf]


def test_counts_and_draws_follow_the_posterior():
    grammar = random_refinement(3, 2)
    model, expected = model_for(grammar, TREE), {}
    parser = Parser(grammar)
    for (derivation, log2_prob), (tree, _) in zip(
        parser.derivations(list("abc")), parser.ranked(list("abc")), strict=True
    ):
        waiting = [derivation] if tree == TREE else []
        for node in waiting:
            expected[node.name] = expected.get(node.name, 0) + 2**log2_prob / tree_probability(grammar, TREE)
            waiting += [child for child in node.children if not isinstance(child, str)]
    gradient = np.zeros_like(model.counts)
    tree_bits(model.blocks, model.counts, given_of(model), FIRST, gradient)
    cells = model.blocks.cells(gradient * model.counts)
    nodes = np.tile(given_of(model).edges[:, 0], 4000)
    drawn = derivations(
        model.blocks,
        model.counts,
        given_of(model),
        np.zeros(4000, int),
        np.random.default_rng(0).random(len(nodes)),
    )
    for label, members in enumerate(model.subclasses):
        for subclass, entry in enumerate(members):
            ours = (model.blocks.labels[cells.skeleton, 0] == label) & (cells.parent == subclass)
            assert cells.values[ours].sum() == pytest.approx(expected[entry.name], abs=1e-5)
            rate = ((model.blocks.labels[nodes, 0] == label) & (drawn == subclass)).sum() / 4000
            assert rate == pytest.approx(expected[entry.name], abs=0.04)


def test_the_loss_of_a_merge_is_exact_where_a_label_occurs_once():
    grammar = random_refinement(1, 2)
    model = model_for(grammar, TREE)
    label = model.bank.label_index["V"]
    twins = np.full((len(model.subclasses), 2), -1)
    twins[label, 1] = 0
    losses = merging_losses(
        model.blocks, model.counts, given_of(model), FIRST, twins, np.ones(twins.shape, np.float32)
    )
    mean = {
        r.right: sum(o.probability for o in grammar.rules if o.right == r.right and o.left[:2] == "V_") / 2
        for r in grammar.rules_of["V_0"]
    }
    merged = grammar.reweighted(mean[r.right] if r.left[:2] == "V_" else r.probability for r in grammar.rules)
    assert losses[label, 1] == pytest.approx(
        math.log2(tree_probability(grammar, TREE) / tree_probability(merged, TREE)), abs=1e-4
    )


def test_helpers_take_all_but_the_first_subtree_and_tokens_stay_in_their_rule():
    skeletons = {}
    given_trees([from_brackets("(S r1 (A a) (B b) and (C c) (D d))")], skeletons)
    spelled = {(left, *(getattr(symbol, "text", symbol) for symbol in right)) for left, right in skeletons}
    assert {rule for rule in spelled if len(rule) > 2} == {
        ("S rest", "and", "C", "D"),
        ("S rest", "B", "S rest"),
        ("S", "r1", "A", "S rest"),
    }
    with pytest.raises(LrsError, match="empty node"):
        given_trees([Tree("S", ())], {})
