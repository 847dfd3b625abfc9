import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import homogeneity_completeness_v_measure

from acs import class_scores, multilevel_model, perplexities, stream_of, structural_tags
from acs.tags.language_model import Components
from tests.planted_text import planted


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("NVA")), min_size=1, max_size=30))
def test_v_measure_agrees_with_scikit_learn(tagged):
    classes = dict(zip("abcdef", "xxyyyz", strict=True))
    found = class_scores(classes, tagged)
    expected = homogeneity_completeness_v_measure([tag for _, tag in tagged], [classes[w] for w, _ in tagged])
    assert np.array([found.homogeneity, found.completeness, found.v_measure]) / 100 == pytest.approx(
        expected, abs=1e-9
    )


def test_many_to_one_counts_the_tokens_that_have_a_class():
    tagged = [("run", "V")] * 3 + [("run", "N"), ("dog", "N"), ("the", "D"), ("cat", "N"), ("cat", "N")]
    found = class_scores({"run": "x", "dog": "x", "the": "y"}, tagged)
    assert (found.classes, found.tokens, found.coverage) == (2, 6, 75)
    assert found.many_to_one == pytest.approx(100 * 4 / 6)


def test_hughes_atwell_weighs_a_words_tags_by_rank():
    tagged = [("run", "V")] * 3 + [("run", "N"), ("dog", "N"), ("the", "D"), ("cat", "N")]
    curve = class_scores({"run": "00", "dog": "01", "cat": "01", "the": "10"}, tagged).hughes_atwell
    assert curve == ((1, 2, 100 * (0.75 + 1 + 1 + 1) / 4), (2, 3, 100.0))


def test_hughes_atwell_takes_the_195_most_frequent_words():
    tagged = [(f"w{n}", "N") for n in range(195)] * 2 + [("rare", "V")]
    assert class_scores({word: "0" for word, _ in tagged}, tagged).hughes_atwell[0].score == 100


@pytest.fixture(scope="module")
def tags():
    return structural_tags(stream_of(planted(40)), 3)


def test_every_component_is_a_distribution(tags):
    after = np.arange(tags.stream.boundary + 1)
    for before in (-1, *after):
        table = Components(tags).probabilities(np.full(len(after), before), after)
        assert table.sum(axis=1) == pytest.approx(np.ones(tags.depth + 3))


def test_a_level_is_the_class_bigram_times_the_words_share():
    tags = structural_tags(stream_of([["a", "cat"], ["a", "cat"], ["a", "dog"], ["the", "cat"]]), 1)
    before, after = (np.array([tags.stream.index[word]]) for word in ("the", "dog"))
    unigram, level, word, _ = Components(tags).probabilities(before, after)[:, 0]
    assert (unigram, level, word) == pytest.approx((1 / 12, 1 / 4, 0))


def test_the_multilevel_model_is_a_distribution(tags):
    model = multilevel_model(tags, planted(50, seed=2))
    for previous in (None, "the", "zebra"):
        assert sum(model.probability(word, previous) for word in (*tags.stream.words, None)) == pytest.approx(
            1
        )
    assert model.probability("zebra", "the") == 0


def test_classes_lower_perplexity_on_sparse_counts(tags):
    test = [*planted(100, seed=3), ["the", "zebra"]]
    found = perplexities(tags, planted(100, seed=2), test)
    assert (found.unknown, found.predicted) == (1, sum(map(len, test)) + len(test) - 1)
    assert found.multilevel < found.word_bigram < found.unigram
    assert found.multilevel < found.kneser_ney < found.unigram
    assert found.reduction > 8.7
