import math
from collections import Counter
from itertools import islice

import pytest

import sls
from lrs.refined.ensemble import members
from lrs.text import read_sentences
from lrs.trees.tree import Tree
from sls.levels.trees import ensemble
from sls.settings import Settings


@pytest.fixture(scope="module")
def trees(corpora):
    return list(islice(read_sentences(corpora / "masc" / "train.mrg"), 500))


def learned(trees, given=None, grammars=3, **cycle):
    settings = Settings(cycle={"cycles": 1, **cycle}, trees={"grammars": grammars})
    return sls.cycle(given, None, settings, trees=trees).grammar


@pytest.fixture(scope="module")
def whole(trees):
    return learned(trees[:400], protect=["DT"])


def test_an_ensemble_is_a_grammar_whose_first_member_the_cycles_made(trees, whole):
    for rules in whole.rules_of.values():
        assert math.fsum(rule.probability for rule in rules) == pytest.approx(1)
    assert len({rule.number for rule in whole.rules}) == len(whole.rules)
    assert len({entry.numeral for entry in whole.classes}) == len(whole.classes)
    first, *others = (member.grammar for member in members(whole))
    alone = learned(trees[:400], grammars=1, protect=["DT"])
    assert {r[1:3]: r.probability for r in first.rules} == pytest.approx(
        {r[1:3]: r.probability for r in alone.rules}
    )
    sizes = [Counter(entry.label for entry in one.classes) for one in (first, *others)]
    assert [size["DT"] for size in sizes] == [1, 1, 1] and sizes[0]["NN"] < sizes[1]["NN"]
    named = [{entry.name for entry in one.classes if entry.label} for one in (first, *others)]
    assert len(set.union(*named)) == sum(map(len, named))
    scores = [
        sls.score_trees(trees[400:], [one.tree for one in sls.parse(g, trees[400:], workers=1)]).labelled.f1
        for g in (alone, whole)
    ]
    assert scores[0] + 1 < scores[1]


@pytest.mark.parametrize(("large", "size"), [(ensemble.LARGE, 3), (1000, 5)])
def test_a_large_treebank_gets_more_members(trees, large, size, monkeypatch):
    monkeypatch.setattr(ensemble, "LARGE", large)
    assert len(members(learned(trees[:400], grammars=None))) == size


def test_a_run_from_an_ensemble_goes_on_from_its_first_member(trees, whole):
    again = learned(trees[:400], whole, grammars=1, operations=[])
    assert {e.name for e in again.classes if e.label} == {
        e.name for e in members(whole)[0].grammar.classes if e.label
    }


def test_there_is_none_without_the_latent_split_or_where_the_root_recurs(trees):
    assert len(members(learned(trees[:400], operations=["specialization"]))) == 1
    nested = trees[0]._replace(tree=Tree("TOP", (Tree("X", (trees[0].tree,)),)))
    assert len(members(learned([*trees[:400], nested]))) == 1
