from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import brentq

from lrs.grammar import Pattern
from lrs.requests import AddRule, apply
from sls.operations.generalization import generalizations
from sls.operations.identification import identifications
from sls.operations.merging import coextensive_pairs, judged_pairs, merge_gain
from tests.grammars import grammar
from tests.sls.operations.scenes import choice, made_by_loop, scene, series

PAIR = "s -> a v 1 | b v 1\nv -> hunt 1\na -> owls 1 | mice 1\nb -> owls 1 | mice 1"


def is_merged(value, gain):
    """In a text in which the two classes differ by just so much that their merge saves those bits."""
    found = scene(value, ["owls hunt"]).evidence

    def differing(uses):
        favourites = {("a", "owls"), ("b", "mice")}
        more = [(rule.left, getattr(rule.right[0], "text", "")) in favourites for rule in value.rules]
        return replace(found, counts=30 + uses * np.array(more))

    uses = brentq(lambda uses: merge_gain(differing(uses), "a", "b", {"b": "a"}) - gain, 0, 1e5)
    return bool(judged_pairs(differing(uses), "generalization", {("a", "b"): ()}))


SHARED = " | " + choice(series("vole", 30))


@pytest.mark.parametrize(
    ("value", "slight", "enough"),
    [
        (made_by_loop(grammar(PAIR), "b"), 0.5, 6),
        (grammar(PAIR), 4, 30),
        (grammar(PAIR.replace("mice 1", "mice 1" + SHARED) + " | fish 1"), 30, 130),
    ],
    ids=["a learned class", "the same rules", "different rules"],
)
def test_a_merge_must_save_the_more_the_more_it_overrules_the_user(value, slight, enough):
    assert not is_merged(value, slight)
    assert is_merged(value, enough)


def overlapping(shared, size=6):
    """Two learned classes with so many words in common, beside two others that coincide."""
    words = series("owl", 2 * size - shared)
    value = grammar(
        f"s -> a v 1 | v b 1 | c c 1 | d d d 1\nv -> hunt 1\nc -> up 1\nd -> up 1\n"
        f"a -> {choice(words[:size])}\nb -> {choice(words[-size:])}"
    )
    lines = [f"{word} hunt" for word in words[:size]] + [f"hunt {word}" for word in words[-size:]]
    return scene(made_by_loop(value, "a", "b"), [*lines, "up up", "up up up"]).evidence


def test_learned_classes_stay_apart_if_trees_show_one_and_not_the_other():
    found = overlapping(6)
    classes = tuple(entry._replace(inline=entry.name == "b") for entry in found.grammar.classes)
    hidden = replace(found, grammar=replace(found.grammar, classes=classes))
    assert [
        bool(judged_pairs(one, "identification", {("a", "b"): ("a", "b")})) for one in (found, hidden)
    ] == [
        True,
        False,
    ]


def test_a_stray_word_does_not_keep_two_classes_from_being_coextensive():
    assert ("a", "b") in coextensive_pairs(overlapping(199, 200))
    assert ("a", "b") not in coextensive_pairs(overlapping(4))


@pytest.mark.parametrize(
    "propose", [identifications, lambda found: generalizations(found, 0.1)], ids=["identified", "generalized"]
)
def test_classes_in_one_clump_are_merged_only_if_they_share_much(propose):
    assert "merge a b" in [edit.key for edit in propose(overlapping(5))]
    assert "merge a b" not in [edit.key for edit in propose(overlapping(1))]


def test_classes_that_only_share_guesses_are_not_taken_for_duplicates():
    nouns = "".join(f"\n{name} -> {choice(series(name, 20))}" for name in ("acc", "dat"))
    value = grammar("s -> obj v 1 | obl v 1\nobj -> d acc 1\nobl -> d dat 1\nd -> the 1\nv -> hunt 1" + nouns)
    value = apply(value, [AddRule(name, (Pattern("owl.*", -1),), 0.5) for name in ("acc", "dat")])
    found = scene(value, [f"the {word} hunt" for word in series("owl", 200)]).evidence
    pair = {("obj", "obl"): ("obj", "obl")}
    assert judged_pairs(found, "identification", pair)
    assert not judged_pairs(replace(found, settled=False), "identification", pair)
