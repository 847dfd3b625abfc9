"""The operations that go by the user's brackets."""

from dataclasses import replace

import pytest

from lrs import Corpus, Parser
from lrs.requests import apply
from sls.loop.corrections import Corrections
from sls.loop.text_bench import shuffled
from sls.operations import mending
from sls.operations.mending import mendings
from sls.operations.showing import showings
from tests.grammars import grammar
from tests.sls.operations.scenes import bracketed, choice, never, scene, series

NOUNS = series("owl", 200)
GIVEN = grammar(f"s -> n vp 1\nvp -> v n 1 | vp n 1\nn -> {choice(NOUNS)}\nv -> hunt 1")


@pytest.mark.parametrize(("count", "is_shown"), [(2, False), (10, True)])
def test_a_class_is_not_shown_in_trees_for_a_bracket_or_two(count, is_shown):
    hidden = replace(GIVEN, classes=tuple(c._replace(inline=c.name == "vp") for c in GIVEN.classes))
    trees = [bracketed(noun, ("hunt", "owl0")) for noun in NOUNS[:count]]
    evidence, bench, trial = scene(hidden, trees)
    corrections = Corrections(trees)
    best = bench.analyst.derivations(trial.parser, corrections.corpus, best=True)
    assert bool(showings(evidence, corrections, best)) == is_shown


def mended(trees):
    evidence, _, trial = scene(GIVEN, trees)
    return [edit.key for edit in mendings(evidence, trial.parser, Corrections(trees), never, 10)]


def clause(length):
    """Its verb phrase ends with a second verb."""
    phrase = ("hunt", "owl0")
    for _ in range(length):
        phrase = (phrase, "owl0")
    return bracketed("owl0", (phrase, "hunt"))


def test_a_very_long_sentence_is_not_mended():
    assert mended([clause(3)])
    assert not mended([clause(52)])


def test_only_so_many_sentences_are_mended_in_a_cycle_the_shortest_first():
    short = [bracketed(("hunt", noun), "hunt") for noun in NOUNS]
    assert len(mended([clause(3), *short])) < len(mended([clause(3), *short[:5]]))


def test_a_rule_that_lets_shuffled_sentences_parse_is_passed_over(monkeypatch):
    """One sentence that ends in the verb is no reason to let them all."""
    rules = grammar(f"s -> ns v ns 1 | ns ns 1\nns -> n ns 1 | n 1\nn -> {choice(NOUNS)}\nv -> hunt 1")
    good = [bracketed(a, "hunt", (a, (a, (a, a)))) for a in NOUNS[:60]]
    odd = bracketed(("owl1", "owl2"), ("owl3", ("owl4", "hunt")))

    def shuffled_coverage():
        evidence, bench, trial = scene(rules, [*good, odd])
        edits = mendings(evidence, trial.parser, Corrections([*good, odd]), never, 10)
        new = Parser(apply(rules, [request for edit in edits for request in edit.change]))
        return bench.analyst.score(new, Corpus(shuffled(good, 1))).coverage

    guarded = shuffled_coverage()
    monkeypatch.setattr(mending, "SLIGHT_GLUE", 1.0)
    assert guarded + 0.1 < shuffled_coverage()
