import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sls as library
from benchmarks.planted_semantics import planted_selection
from benchmarks.semantics import v_measure, voices_correspond
from lrs import LrsError, Parser, grammar_from_text, to_brackets
from lrs.analysis.parses import Analysis, Parse
from lrs.formats import grammar_to_text
from lrs.grammar import Word, grammar_of
from lrs.semantic import applications
from lrs.semantic.analysis import Semantics
from lrs.semantic.tagmemes import Tagmeme, named, tree_of
from lrs.trees.tree import Tree, leaves
from sls.settings import Settings

LANGUAGE = planted_selection(1)
ACTIVE = next(s.tree for s in LANGUAGE.sentences if "by" not in s.tokens)


def learned(language, **cycle):
    settings = Settings.model_validate({"cycle": cycle})
    return library.cycle(trees=language.sentences, settings=settings, level="semantic")


@pytest.fixture(scope="module")
def semantics():
    return learned(LANGUAGE).grammar


@given(
    st.text(min_size=1), st.lists(st.one_of(st.text(min_size=1), st.text(min_size=1).map(Word)), max_size=3)
)
def test_a_name_gives_back_its_rule(left, right):
    rule = Tagmeme(left, tuple(right))
    rule = rule._replace(superscripts=tuple(range(rule.degree, 0, -1)))
    assert named(rule.name) == rule and len(rule.name.split()) == 1


def test_analysis_agrees_with_the_chart_and_its_counts_are_the_gradient():
    grammar = grammar_of(
        [
            ("s", [Word("s→n·n"), "a", "b"], 1),
            ("s", ["both", "b", "b"], 2),
            ("both", [Word("s→n·n")], 1),
            ("both", [Word("s→n²·'of·n¹")], 3),
            ("a", [Word("n→'x")], 3),
            ("a", ["b"], 1),
            ("b", [Word("n→'x")], 1),
            ("b", [Word("n→'y")], 1),
        ]
    )
    texts = [("s→n·n", "n→'x", "n→'y"), ("s→n²·'of·n¹", "n→'x", "n→'y")]
    assert leaves(tree_of(texts[1])) == ("y", "of", "x")
    parser, trees = Semantics(grammar).parser(map(tree_of, texts)), np.arange(2)
    counts = parser.counts(trees)
    for text, bits in zip(texts, counts.bits, strict=True):
        assert -bits == pytest.approx(Parser(grammar).parse(text).log2_prob, abs=15 * applications.ESCAPE)
    for index, count in enumerate(counts.rule_counts):
        nudged = parser.reweighted(parser.probabilities * (1 + 1e-6 * (np.arange(8) == index)))
        assert (counts.bits - nudged.counts(trees).bits).sum() * math.log(2) / 1e-6 == pytest.approx(
            count, abs=1e-4
        )


def test_selectional_classes_are_recovered(semantics):
    assert v_measure(LANGUAGE, semantics) > 90
    layered = planted_selection(2, layered=True)
    assert v_measure(layered, learned(layered).grammar) > 90


def test_the_object_place_is_renamed_as_the_passive_subject_place(semantics):
    assert voices_correspond(semantics)


def test_paraphrase_moves_what_is_applied_to_the_place_of_the_same_name(semantics):
    agent, verb, patient = map(leaves, ACTIVE.children)
    [found] = library.paraphrase(LANGUAGE.syntax, semantics, [leaves(ACTIVE)])
    assert leaves(found[0].tree) == (*patient, "is", *verb, "by", *agent)


def test_synthesis_keeps_the_restrictions(semantics):
    def frame(tokens):
        classes = tuple(LANGUAGE.classes[token] for token in tokens if token in LANGUAGE.classes)
        return classes[::-1] if "by" in tokens else classes

    true = {frame(sentence.tokens) for sentence in LANGUAGE.sentences}
    assert sum(frame(leaves(tree)) in true for tree, _ in library.synthesize(semantics, 100)) > 95


def test_ranking_prefers_the_tree_that_keeps_them_after_saving_and_reloading(semantics):
    reloaded = grammar_from_text(grammar_to_text(semantics, "lark"), "lark", "s.lark")
    swapped = Tree("s", ACTIVE.children[::-1])
    [ranked] = library.ranked([Analysis((), trees=(Parse(swapped, -1), Parse(ACTIVE, -2)))], reloaded, 2)
    assert [parse.tree for parse in ranked.trees] == [ACTIVE, swapped]
    assert ranked.trees[0].log2_prob == pytest.approx(Semantics(semantics).log2_probs([ACTIVE])[0], abs=1e-3)


def test_a_syntactic_grammar_is_refused():
    with pytest.raises(LrsError, match="semantic"):
        Semantics(LANGUAGE.syntax)


def test_the_published_operations_leave_a_well_formed_grammar():
    grammar = learned(planted_selection(1, 600), control="1965", cycles=3).grammar
    assert len(grammar.classes) > 5 and math.isfinite(Semantics(grammar).log2_probs([ACTIVE])[0])


def test_the_commands(sls):
    Path("g.lark").write_text(grammar_to_text(LANGUAGE.syntax, "lark"))
    Path("t.tok").write_text("\n".join(" ".join(sentence.tokens) for sentence in LANGUAGE.sentences))
    learning = "cycle", "--level", "semantic", "--out", "s.lark"
    assert sls(*learning, "--grammar", "g.lark", "--text", "t.tok", "--cycles", 1).status == 0
    assert sls(*learning, "--resume", "--cycles", 12).status == 0
    assert "s→np³·'is·v²·'by·np¹" in "".join(sls("report").out.split())
    both, sentence = ("--grammar", "g.lark", "--semantics", "s.lark"), " ".join(leaves(ACTIVE))
    assert " by " in sls("generate", *both, "--paraphrase", sentence, "-n", 1).out
    assert len(sls("generate", "--semantics", "s.lark").out.splitlines()) == 10
    Path("one.tok").write_text(f"{sentence}\nby by\n")
    assert sls("parse", *both, "--text", "one.tok").out.splitlines()[0] == to_brackets(ACTIVE)
    assert sls("parse", "--grammar", "g.lark", "--semantics", "g.lark", "--text", "one.tok").status == 2


def test_a_semantic_grammar_of_other_trees_is_refused(sls, tmp_path):
    (tmp_path / "s.lark").write_text('s: "s→np·vp" np vp\nnp: "np→\'owls"\nvp: "vp→\'hunt"', "utf-8")
    (tmp_path / "t.tok").write_text("owls hunt")
    given = "parse", "--grammar", "g.lark", "--semantics", "s.lark", "--text", "t.tok"
    (tmp_path / "g.lark").write_text('s: _clause\n_clause: np vp\nnp: "owls"\nvp: "hunt"')
    assert sls(*given).out == "(s (np owls) (vp hunt))\n"
    (tmp_path / "g.lark").write_text('s: clause\nclause: np vp\nnp: "owls"\nvp: "hunt"')
    assert "s.lark was learned for another syntax: g.lark has no rule such as s→np·vp" in sls(*given).err
