import random

import numpy as np
import pytest

from acs.tags.stream import stream_of
from sls.operations.lexicon.distribution import _is_barren, _trust, distribution
from tests.grammars import grammar
from tests.sls.operations.scenes import choice, scene, series


@pytest.fixture(scope="module")
def found():
    """The text has twice the listed words of each class, but for the prepositions."""
    sizes = {"n": 60, "v": 16, "d": 2, "p": 16}
    value = grammar("s -> d n v p 1" + "".join(f"\n{c} -> {choice(series(c, n))}" for c, n in sizes.items()))
    words, draw = [series(c, sizes[c] * (1 if c == "p" else 2)) for c in "dnvp"], random.Random(1)
    evidence, bench, trial = scene(value, [" ".join(map(draw.choice, words)) for _ in range(1500)])
    return distribution(evidence, trial.parser, bench.training, 1, (), ())


def test_a_class_of_fair_size_is_open_though_another_is_far_larger(found):
    assert {"n", "v"} <= set(found.classes)


def test_a_class_of_a_few_words_is_closed(found):
    assert "d" not in found.classes


def test_a_large_class_whose_words_keep_to_themselves_is_closed(found):
    assert "p" not in found.classes


def test_the_word_classes_are_fine_enough_to_keep_the_users_classes_apart(found):
    kinds = {(number, word[0]) for number, word in zip(found.word_class, found.stream.words, strict=True)}
    assert len(kinds) == len(set(found.word_class)) < len(found.stream.words)


def test_a_grammar_that_parses_half_the_text_does_not_overrule_a_words_company():
    nouns, verbs = series("n", 20), series("v", 20)
    value = grammar(f"s -> d n 1 | w n 1\nd -> the 1\nw -> we 1\nn -> {choice(nouns)}\nv -> {choice(verbs)}")
    lines = [*(f"the {noun}" for noun in nouns), *(f"we {verb}" for verb in verbs), "we vole"] * 10
    evidence, bench, trial = scene(value, lines)
    assert ("n", "vole") in evidence.classification.statistics.unlisted
    own = distribution(evidence, trial.parser, bench.training, 1, ["n", "v"], ())
    assert own.uses[own.stream.index["vole"], own.classes.index("v")] > 7


def test_a_class_that_takes_few_of_the_rarest_words_is_barren_if_the_text_has_enough_of_them():
    def barren(rare_words):
        stream = stream_of([["some"] * 500 + ["owl"] * 500 + series("n", rare_words)], str)
        is_some = np.array(stream.words) == "some"
        uses = np.column_stack([is_some, ~is_some]) * stream.counts[:, None]
        return _is_barren(uses, stream.counts == 1, stream).tolist()

    assert barren(100) == [True, False]
    assert barren(4) == [False, False]


def test_a_rough_grammar_has_some_say_unless_much_of_the_text_is_words_seen_once():
    def trust(coverage, rare_words):
        return _trust(coverage, stream_of([["owl"] * 100 + series("n", rare_words)], str))

    assert trust(0.3, 50) < 0.01 < 0.1 < trust(0.3, 10) < 0.3
    assert trust(0.0, 10) == 0 and trust(1.0, 50) == 1
