"""What a split must show before it is proposed, in each of the operations that split."""

from unittest.mock import patch

import numpy as np
import pytest

from sls.operations.division import Divider
from sls.operations.handing_down import handed_down
from sls.operations.latent_em import variants_of
from sls.operations.specialization import clump_pairs
from sls.operations.split_merge import _Search, latent_splits
from tests.grammars import grammar
from tests.sls.operations.scenes import choice, scene, series

CASELESS = grammar("s -> n v n 1\nn -> we 1 | us 1\nv -> see 1")
NUMBERLESS = grammar("s -> n v 1\nn -> owl 1 | owls 1\nv -> hunts 1 | hunt 1")


def splits(lines, scale=1.0):
    found = scene(CASELESS, lines, scale=scale)
    return handed_down(found.evidence, found.derivations, found.bench.training, scale, 100, 100)


def halvings(lines):
    found = scene(NUMBERLESS, lines)
    return latent_splits(found.evidence, found.derivations, 1)


def test_a_handful_of_uses_makes_no_subclass_however_much_text_they_stand_for():
    assert splits(["we see us"] * 60, 100.0)
    assert not splits(["we see us"] * 5, 100.0)


def test_a_subclass_that_barely_repays_its_bits_is_not_proposed():
    texts = (["we see us"] * count + ["us see we"] * 20 for count in range(30, 200, 3))
    assert min(edit.gain for lines in texts for edit in splits(lines)) > 8


def test_a_rule_that_was_hardly_due_on_a_side_keeps_a_weight_there():
    value = grammar("n -> a 10 | b 10 | c 1")
    division = Divider(value, value.rules).copied(np.array([40.0, 0, 0]), np.array([0.0, 40, 2]))
    assert division.new[1] == 0 < division.new[2]


def test_classes_that_agree_are_halved_together():
    [edit] = halvings(["owl hunts", "owls hunt"] * 150)
    assert edit.key == "halve n v"


def test_a_rare_class_is_not_halved_however_well_it_agrees():
    value = grammar("s -> d n v 1\nd -> this 1 | these 1\nn -> owl 1 | owls 1\nv -> hunts 1 | hunt 1")
    common, rare = (scene(value, ["this owl hunts", "these owls hunt"] * count) for count in (150, 35))
    assert latent_splits(common.evidence, common.derivations, 1)
    assert not latent_splits(rare.evidence, rare.derivations, 1)


def test_a_halving_that_barely_repays_its_bits_is_not_proposed():
    texts = (
        ["owl hunts", "owls hunt"] * count + ["owl hunt", "owls hunts"] * 5 for count in range(50, 130, 6)
    )
    assert min(edit.gain for lines in texts for edit in halvings(lines)) > 15


def test_a_long_rule_does_not_have_a_variant_for_every_choice_of_halves():
    assert len(variants_of(grammar("s -> " + "n " * 14 + "1\nn -> owls 1")).rule) < 1000


def test_only_so_many_clumps_of_places_are_tried():
    marks, words = series("mark", 30), series("owl", 30)
    value = grammar(f"s -> {choice(f'{mark} n' for mark in marks)}\nn -> {choice(words)}")
    found = scene(value, [f"{mark} {word}" for mark, word in zip(marks, words, strict=True)] * 20).evidence
    assert 0 < len(clump_pairs(found, "n", chance=True)) < 20


@pytest.mark.parametrize(("places", "rules"), [(600, 2), (2, 600)])
def test_the_rarest_places_and_rules_of_a_large_class_are_not_clumped(places, rules):
    marks, words = series("mark", places), series("owl", rules)
    value = grammar(f"s -> {choice(f'{mark} n' for mark in marks)}\nn -> {choice(words)}")
    found = scene(value, [f"{marks[at % places]} {words[at % rules]}" for at in range(600)] * 5).evidence
    clumped = sum(pair[rules > places] for pair in clump_pairs(found, "n", chance=True))
    assert 0 < np.count_nonzero(clumped) < 500


def test_a_large_grammar_is_halved_from_fewer_starts():
    def starts(words):
        found = scene(grammar(f"s -> n v 1\nn -> {choice(series('n', words))}\nv -> go 1"), ["n0 go"] * 200)
        with patch.object(_Search, "trained", autospec=True, side_effect=_Search.trained) as trained:
            latent_splits(found.evidence, found.derivations, 1)
        return trained.call_count

    assert 0 < starts(3000) < starts(30)
