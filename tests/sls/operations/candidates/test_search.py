import random
from itertools import product

import pytest

from sls.loop.corrections import Corrections
from sls.operations.candidates.search import _concatenations, _troubled, search
from tests.grammars import grammar
from tests.sls.operations.scenes import always, bracketed, choice, scene, series

NOUNS, VERBS = series("owl", 8), series("hunt", 8)
WORDS = f"\nn -> {choice(NOUNS)}\nv -> {choice(VERBS)}"
GIVEN = grammar("s -> n vp 1\nvp -> v 1" + WORDS)
USUAL = [f"{noun} {verb}" for noun, verb in product(NOUNS, VERBS)]


def searched(value, lines, **options):
    return search(*scene(value, lines), 1, always, **options)


def test_a_rule_for_short_sentences_is_not_taken_for_glue():
    found = searched(GIVEN, USUAL + [f"{verb} {noun}" for noun, verb in product(NOUNS, VERBS)])
    assert found.mended == 1 and not found.glue


def test_rules_that_serve_heaps_of_words_as_well_are_refused():
    draw, value = random.Random(1), grammar("s -> s n 1 | n 1" + WORDS)
    found = searched(value, [" ".join(draw.choices(NOUNS + VERBS, k=6)) for _ in range(100)])
    assert found.glue and not found.gaps


def test_an_odd_rule_must_save_more_in_a_longer_text():
    lines = USUAL + [f"{line} owl0" for line in USUAL[:30]]
    assert searched(GIVEN, lines).gaps
    longer = scene(GIVEN, lines + [" ".join(["owl0"] * 200)] * 3000)
    assert search(*longer, 1, always, residue=0.0).gaps
    assert not search(*longer, 1, always).gaps


def test_of_rules_that_mend_alike_the_one_most_like_the_users_is_well_ahead():
    value = grammar("s -> n vp 1\nvp -> v 1 | v pp 1\npp -> p n 1\np -> in 1" + WORDS)
    (winner, best), (_, rival), *_ = (
        searched(value, USUAL + [f"{line} owl0" for line in USUAL]).gaps[0].alternatives
    )
    assert winner[:2] == ("vp", ("v", "n")) and best.gain > rival.gain + 5


@pytest.mark.parametrize(("length", "is_probed"), [(5, True), (70, False)])
@pytest.mark.parametrize("is_bracketed", [False, True])
def test_very_long_sentences_are_not_probed(length, is_probed, is_bracketed):
    value = grammar("s -> n vp 1\nvp -> v 1 | vp n 1" + WORDS)
    sentence = bracketed(("owl0", "hunt0"), *["owl0"] * length, "hunt0")
    found = scene(value, [sentence], corrections=Corrections([sentence] * is_bracketed))
    assert bool(_troubled(found.bench, found.trial, 1)[0]) == is_probed


def test_a_sample_of_the_failing_sentences_stands_for_them_all():
    lines = [" ".join(words) for words in product(NOUNS, VERBS, NOUNS, NOUNS, NOUNS[:4])]
    _, bench, trial = scene(GIVEN, lines[::5])
    sentences, weights, failing = _troubled(bench, trial, 1)
    assert len(sentences) < len(bench.training) / 2 and failing.all()
    assert weights.sum() == pytest.approx(len(bench.training))


def test_only_so_many_pairs_come_from_a_clump():
    names = series("x", 20)
    value = grammar("s -> x0 x1 1" + "".join(f"\n{name} -> owls 1" for name in names))
    pairs = _concatenations(scene(value, ["owls owls"]).evidence, [(names, names)])
    assert 0 < len(pairs) < 300
