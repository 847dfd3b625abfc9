import random
from itertools import product

import pytest

from lrs.grammar import Pattern, Word
from lrs.requests import AddRule, apply
from sls.loop.corrections import Corrections
from sls.operations.candidates.analogy import Analogy
from sls.operations.candidates.gaps import Candidate
from sls.operations.candidates.search import (
    GLANCE,
    THOROUGH,
    _as_written,
    _concatenations,
    _Signing,
    _troubled,
    search,
)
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
    longer = scene(GIVEN, lines + [" ".join(["owl0"] * 200)] * 6000)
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


def test_the_more_unlike_the_users_a_rule_is_the_more_of_the_residue_it_must_save():
    evidence = scene(
        grammar("s -> n vp 1\nvp -> v 1 | v pp 1\npp -> p n 1\np -> in 1" + WORDS), USUAL
    ).evidence
    signing = _Signing(evidence, Analogy(evidence), set())
    rules = [Candidate("vp", ("v", "s"), ""), Candidate("pp", ("s", "vp", "s"), "")]
    like, unlike = signing.costs(rules, 100.0) - signing.costs(rules, 0.0)
    assert 0 < 2 * like < unlike


def test_a_function_word_joins_no_open_class():
    value = grammar("s -> n v 1 | v it 1\nit -> they 1 | we 1" + WORDS)
    evidence = scene(apply(value, [AddRule("n", (Pattern("[a-z]+", -1),), 0.1)]), USUAL).evidence
    signing = _Signing(evidence, Analogy(evidence), set())
    assert signing.fits(Candidate("n", (Word("vole"),), ""), 9.0)
    assert not signing.fits(Candidate("n", (Word("they"),), ""), 9.0)


def test_a_grown_grammar_may_not_string_sentences_together():
    value = grammar("start -> s 1\ns -> n vp 1\nvp -> v 1" + WORDS)
    grown = apply(value, [AddRule("vp", ("v", *["n"] * length), 0.01) for length in range(1, 13)])
    for given, is_allowed in (value, True), (grown, False):
        evidence = scene(given, USUAL).evidence
        signing = _Signing(evidence, Analogy(evidence), set())
        assert signing.fits(Candidate("start", ("s", "start"), ""), 9.0) == is_allowed


@pytest.mark.parametrize(("weights", "is_restored"), [((9, 1), True), ((1, 1), False)])
def test_the_search_goes_by_the_users_weights_if_they_stated_any(weights, is_restored):
    value = grammar("s -> n vp 1\nvp -> v {} | v n {}".format(*weights) + WORDS)
    adapted = scene(value, [f"{line} owl0" for line in USUAL]).trial.stepped()
    assert adapted.parser.probabilities[2] > 0.7
    wanted = 0.1 if is_restored else adapted.parser.probabilities[2]
    assert _as_written(adapted).probabilities[2] == pytest.approx(wanted)


def test_more_of_the_text_is_probed_for_a_broad_grammar_and_more_again_in_a_thorough_search():
    frames = "".join(f"\nvp -> v{' n' * 4} {' '.join(tail)} 1" for tail in product("nv", repeat=10))
    lines = [" ".join(words) for words in product(NOUNS, VERBS, NOUNS, NOUNS, NOUNS)][::7]
    narrow, broad = (
        scene(grammar("s -> n vp 1\nvp -> v n n n 1" + more + WORDS), lines) for more in ("", frames)
    )
    sizes = [
        len(_troubled(*each[1:], 1, effort)[0])
        for each, effort in ((narrow, THOROUGH), (broad, GLANCE), (broad, THOROUGH))
    ]
    assert sizes[0] < sizes[1] < sizes[2]


def test_a_parallel_wins_a_great_gap_from_an_odd_rule_that_fits_a_little_better():
    value = grammar(
        "s -> n vp_now 1 | n vp_past 1\nvp_now -> v_now 1 | v_now n 1\nvp_past -> v_past 1\n"
        "v_now -> hunts 1" + WORDS.replace("v ->", "v_past ->")
    )
    odd = [f"{line} {noun}" for line in USUAL for noun in NOUNS]
    now = [f"{noun} hunts{rest}" for noun in NOUNS for rest in ("", " owl1")]
    winner, _ = searched(value, USUAL * 30 + odd + now * 120).gaps[0].alternatives[0]
    assert winner[:2] == ("vp_past", ("v_past", "n"))
