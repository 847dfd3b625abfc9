import math
from itertools import product

import numpy as np
import pytest

from lrs import Analyst, Corpus, Parser
from sls.operations.latent_em import expect, nodes_of, variants_of
from tests.grammars import grammar

GRAMMAR = grammar("s -> a x b a .5 | a .5\na -> b b .3 | y .7\nb -> z 1")


@pytest.mark.parametrize("seed", range(3))
def test_inside_outside_agrees_with_enumerating_the_halves(seed):
    variants = variants_of(GRAMMAR)
    weights = variants.weights(np.random.default_rng(seed).random(len(variants.rule)))
    derivations = Analyst(1).derivations(Parser(GRAMMAR), Corpus([list("zzxzy"), list("xx")]))
    nodes = nodes_of(GRAMMAR, derivations)
    assert len(nodes.rule) == 6  # The sentence that fails has no part in it.
    total, uses = 0.0, np.zeros(len(weights))
    for halves in product((0, 1), repeat=len(nodes.rule) - 1):
        half = (0, *halves)
        used = [
            variants.first[rule]
            + half[node]
            + sum(half[child] << place for place, child in enumerate(below, 1) if child >= 0)
            for node, (rule, below) in enumerate(zip(nodes.rule, nodes.children, strict=True))
        ]
        total += weights[used].prod()
        np.add.at(uses, used, weights[used].prod())
    counts = np.zeros(len(weights))
    assert expect(variants.first, weights, nodes, counts) == pytest.approx(-math.log2(total))
    assert counts == pytest.approx(uses / total)
