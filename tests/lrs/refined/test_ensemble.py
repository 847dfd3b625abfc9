import math
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from lrs import Parser, RefinedParser
from lrs.formats import grammar_from_text, grammar_to_text
from lrs.grammar import Word, grammar_of
from lrs.refined.coarse_to_fine import narrowed
from lrs.refined.decoding import tree_count
from lrs.refined.ensemble import members
from lrs.text.sentence import Sentence
from lrs.trees.brackets import to_brackets
from tests.grammars import grammar
from tests.treebanks import random_refinement

WIDE = 60


def ensemble_of(first, *others):
    """The others' classes get a mark for each grammar."""
    rules = [rule[1:4] for rule in first.rules]
    labels = {entry.name: entry.label or entry.name for entry in first.classes}
    starts = set()
    for number, other in enumerate(others):
        name = {entry.name: f"{entry.name}_m{number}" for entry in other.classes}
        rules += [(name[r.left], [name.get(s, s) for s in r.right], r.probability) for r in other.rules]
        rules.append((first.start, [name[other.start]], 1.0))
        labels |= {name[entry.name]: entry.label or entry.name for entry in other.classes}
        starts.add(name[other.start])
    whole = grammar_of(rules)
    classes = (e._replace(label=labels[e.name], inline=e.name in starts, learned=True) for e in whole.classes)
    return replace(whole, classes=tuple(classes))


PARTS = [random_refinement(seed, size) for seed, size in enumerate((2, 3, 1))]
WHOLE = ensemble_of(*PARTS)


def test_the_members_come_back_from_the_file():
    found = members(grammar_from_text(grammar_to_text(WHOLE, "lark"), "lark"))
    assert [share for _, share in found] == pytest.approx([1 / 3] * 3, rel=1e-5)
    for (member, _), part in zip(found, PARTS, strict=True):
        assert len(member.rules) == len(part.rules)
        ours, theirs = (Parser(one).parse(list("cab")).log2_prob for one in (member, part))
        assert ours == pytest.approx(theirs, abs=1e-4)
    assert members(PARTS[0]) == [(PARTS[0], 1)]


def test_probabilities_are_those_of_the_mixture_that_the_general_chart_reads():
    sums = defaultdict(float)
    for tree, log2_prob in Parser(WHOLE).ranked(list("abc")):
        sums[tree] += 2**log2_prob
    analysis = RefinedParser(WHOLE, beam=WIDE).parse(list("abc"), best=100)
    assert {tree: 2**log2_prob for tree, log2_prob in analysis.trees} == pytest.approx(sums, rel=1e-4)
    assert analysis.log2_prob == pytest.approx(math.log2(sum(sums.values())), abs=1e-4)


def choice(x, y, word=1.0):
    return grammar(f"top -> x {x} | y {y} \n x -> w {word} | v 1 \n y -> w {word} | v 1")


def test_each_member_has_one_vote_however_probable_it_finds_the_sentence():
    whole = ensemble_of(choice(0.7, 0.3), choice(0.2, 0.8, 1e-6), choice(0.3, 0.7, 1e-6))
    assert to_brackets(Parser(whole).parse(["w"]).tree) == "(top (x w))"
    assert to_brackets(RefinedParser(whole).parse(["w"]).tree) == "(top (y w))"


def test_the_first_member_says_what_is_possible_and_one_that_lacks_it_abstains():
    first, other = (
        grammar("top -> x 1 \n x -> w .5 | v .5"),
        grammar("top -> y .9 | x .1 \n y -> w 1 \n x -> w 1"),
    )
    unlike = grammar("top -> z z 1 \n z -> w 1")
    parser = RefinedParser(ensemble_of(first, other, unlike))
    [(tree, log2_prob)] = parser.parse(["w"]).trees
    assert (to_brackets(tree), 2**log2_prob) == ("(top (x w))", pytest.approx(0.6 / 3))
    assert 2 ** parser.parse(["v"]).log2_prob == pytest.approx(0.5 / 3)


def test_the_first_member_keeps_a_class_of_the_users_that_nothing_mentions():
    spare = grammar_of([("spare", [Word("s")], 1)])
    whole = replace(WHOLE, classes=WHOLE.classes + spare.classes, rules=WHOLE.rules + spare.rules)
    assert ["spare" in member.class_index for member, _ in members(whole)] == [True, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_narrowed_forest_has_just_the_trees_of_the_kept_edges(seed):
    forest, positions, _ = RefinedParser(PARTS[0], beam=WIDE).posteriors(Sentence(tuple("abcab")))
    kept = np.random.default_rng(seed).random(len(forest.edges)) < 0.85

    def count(node):
        if node < 0 or positions[node] >= 0:
            return 1
        edges = range(*forest.first_edge[node : node + 2])
        return sum(math.prod(map(count, forest.edges[edge, 1:])) for edge in edges if kept[edge])

    assert tree_count(*narrowed(forest, positions, kept.copy())) == count(len(positions) - 1)
