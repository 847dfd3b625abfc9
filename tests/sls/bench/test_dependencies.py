import itertools
from pathlib import Path

import conllu
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lrs
import sls as library
from lrs.refined.arcs import arc_posteriors, best_heads
from lrs.text.conllu import arcs_of
from lrs.trees.dependencies import Arc, top_down
from lrs.trees.relations import Dependencies, dependencies_of, lifted, phrases_of
from lrs.trees.tree import HELPER, Tree


def block(*words):
    rows = (word.split() for word in words)
    return (
        "".join(
            f"{n}\t{w}\t_\t{t}\t_\t{''.join(f) or '_'}\t{h}\t{r}\t_\t_\n"
            for n, (w, t, h, r, *f) in enumerate(rows, 1)
        )
        + "\n"
    )


OWLS = "owls NOUN 2 nsubj Case=Nom|Number=Plur", "see VERB 0 root", "voles NOUN 2 obj"
TREEBANK = (
    block(*OWLS, "in ADP 5 case", "fields NOUN 2 obl:loc")
    + block(*OWLS, "of ADP 5 case", "fields NOUN 3 nmod")
    + block("voles NOUN 3 obj", "owls NOUN 3 nsubj", "see VERB 0 root", "of ADP 5 case", "fields NOUN 1 nmod")
)


def crosses(heads):
    spans = [sorted(pair) for pair in enumerate(heads, 1)]
    return any(a < c < b < d for (a, b), (c, d) in itertools.permutations(spans, 2))


def spliced(tree):
    children = [
        part for child in tree.children for part in ((child,) if isinstance(child, str) else spliced(child))
    ]
    return children if tree.label.endswith(HELPER) else [Tree(tree.label, tuple(children))]


@given(st.permutations(range(1, 8)), st.randoms())
def test_any_tree_is_lifted_and_comes_back_from_its_phrases(order, random):
    heads = {word: random.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
    arcs = [Arc(heads[word], f"r{word}" if heads[word] else "root") for word in sorted(heads)]
    straight, tags = lifted(arcs), tuple(f"T{word}" for word in order)
    assert not crosses([arc.head for arc in straight])
    assert (straight == arcs) != crosses([arc.head for arc in arcs])
    assert dependencies_of(spliced(phrases_of("abcdefg", Dependencies(tags, tuple(arcs))))) == (
        tags,
        tuple(straight),
    )


@pytest.mark.parametrize("length", [1, 2, 3, 5])
def test_the_best_heads_are_those_of_brute_force(length):
    every = [
        heads
        for heads in itertools.product(range(length + 1), repeat=length)
        if heads.count(0) == 1 and not crosses(heads) and len(top_down([Arc(h, "") for h in heads])) == length
    ]
    for scores in np.random.default_rng(0).random((10, length + 1, length + 1), np.float32):
        assert tuple(best_heads(scores)) == max(
            every, key=lambda heads: scores[heads, range(1, length + 1)].sum()
        )


def test_the_posteriors_of_arcs_are_those_of_all_the_trees(sls):
    Path("t.conllu").write_text(TREEBANK * 2)
    grammar = library.treebank_grammar(lrs.read_sentences("t.conllu"))
    sentence, parser = (
        lrs.Sentence(("owls", "see", "voles", "in", "fields")),
        lrs.RefinedParser(grammar, beam=60),
    )
    relations = np.array([label.islower() and not label.endswith(HELPER) for label in parser.labels])
    found, _ = arc_posteriors(*parser.posteriors(sentence), relations, 5)
    analysis, expected = parser.parse(sentence, best=1000), np.zeros_like(found)
    assert 1 < analysis.parses == len(analysis.trees)
    for tree, log2_prob in analysis.trees:
        for word, (head, relation) in enumerate(dependencies_of([tree]).arcs, 1):
            expected[head, word, parser.labels.index(relation)] += 2 ** (log2_prob - analysis.log2_prob)
    assert found == pytest.approx(expected, abs=1e-3)


def test_dependencies_in_and_out(sls):
    Path("train.txt").write_text(TREEBANK * 10)
    first = (
        "# sent_id = a\n1-2\towlsee" + "\t_" * 8 + "\n" + block(*OWLS, "in ADP 5 case", "fields NOUN 2 obl")
    )
    Path("gold.conllu").write_text(first + block(*OWLS, "in ADP 5 case", "fields NOUN 3 obl"))
    Path("odd.tok").write_text("in in of\nsee\n" + "owls " * 12)
    assert sls("cycle", "--trees", "train.txt", "--out", "g.lark").status == 0
    assert sls("cycle", "--resume").status == 0
    written = sls(
        "parse", "--grammar", "g.lark", "--text", "gold.conllu", "odd.tok", "--conllu", "--longest", "9"
    )
    parsed = conllu.parse(written.out)
    assert [len(one.filter(head=0, deprel="root")) for one in parsed] == [1] * 5
    assert all(one.to_tree() for one in parsed) and "unparsed" in parsed[4].metadata
    assert parsed[0].metadata["sent_id"] == "a" and parsed[0][0]["form"] == "owlsee"
    assert (parsed[0][1]["upos"], parsed[0][1]["feats"], parsed[0][3]["deprel"]) == (
        "NOUN",
        {"Case": "Nom"},
        "obj",
    )
    Path("found.conllu").write_text("".join(one.serialize() for one in parsed[:2]))
    [ours] = sls("evaluate", "--grammar", "g.lark", "--trees", "gold.conllu", "--json").records
    [again] = sls("evaluate", "--parses", "found.conllu", "--text", "gold.conllu", "--json").records
    assert ours["uas"] == again["uas"] == 90 and ours["las"] == again["las"]


def test_attachment_ignores_subtypes_and_baselines_go_both_ways(sls):
    Path("gold.conllu").write_text(block("a X 2 det", "b X 3 nmod:poss", "c X 4 obj", "d X 0 root"))
    Path("found.conllu").write_text(block("a X 3 det", "b X 3 nmod", "c X 4 obl", "d X 0 root"))
    [record] = sls("evaluate", "--parses", "found.conllu", "--text", "gold.conllu", "--json").records
    assert [record[key] for key in ("uas", "las", "left_branching_f1", "right_branching_f1")] == [
        75,
        50,
        100,
        0,
    ]


def test_mistakes_are_named(sls):
    Path("bare.conllu").write_text(block("a X _ _"))
    Path("deep.conllu").write_text(block(*(f"a X {n} dep" for n in range(200))))
    for arguments, cause in {
        ("cycle", "--trees", "bare.conllu"): "dependencies are needed",
        ("cycle", "--trees", "deep.conllu"): "300 deep",
        ("parse", "--grammar", "english.lark", "--conllu"): "has no dependencies",
        ("parse", "--grammar", "english.lark", "--conllu", "--best", "2"): "no effect",
    }.items():
        outcome = sls(*arguments)
        assert outcome.status == 2 and cause in outcome.err


def test_a_refined_grammar_of_turkish(corpora):
    train = list(lrs.read_sentences(corpora / "ud/tr_imst-ud-train.conllu"))
    grammar = library.cycle(trees=train[:600]).grammar
    parsed = list(library.parse_dependencies(grammar, [one.tokens for one in train[-100:]]))
    assert all([arc.head for arc in arcs_of(one)].count(0) == 1 for one in parsed)
    assert library.score_dependencies(train[-100:], parsed).attachment.uas > 45
