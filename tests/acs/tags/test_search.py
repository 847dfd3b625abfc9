import math
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from acs import AcsError, stream_of, structural_tags
from acs.tags import annealing
from acs.tags.annealing import BITS, WEIGHTS, first_bits
from acs.tags.bigrams import classes_in, enter, table_of, try_move
from acs.tags.bits import best_moves, placed
from acs.tags.exchange import exchanged, merged
from acs.tags.items import contracted, graph_of, information, items_of, most_frequent
from acs.tags.prefixes import exchanged_in_tree
from acs.tags.spelling import spelling_traits
from tests.planted_text import CLASS_OF, partition, planted

WORDS = st.sampled_from(["a", "An", "an", "ran", "is", "his", "3", "x-ray", "may"])
TEXTS = st.lists(st.lists(WORDS, min_size=1, max_size=7), min_size=2, max_size=12)


def plain_information(stream, classes):
    labels = [*classes, "boundary"]
    pairs = Counter(pairwise(labels[token] for token in stream.tokens))
    total = pairs.total()
    uses = Counter(labels[token] for token in stream.tokens[1:])
    return sum(n / total * math.log2(n * total / (uses[a] * uses[b])) for (a, b), n in pairs.items())


def objective(items, classes, count):
    """What every search maximises, in nats."""
    whole = contracted(items, classes, count)
    cells, priors, weights = whole.traits
    counts = np.zeros((count, len(priors)))
    counts[cells.rows, cells.columns] = cells.counts
    spelling = sum(
        w * math.lgamma(n + p) for row in counts for n, p, w in zip(row, priors, weights, strict=True)
    )
    return information(items, classes) * math.log(2) * items.bigrams.counts.sum() + spelling


def random_stream(seed, words=14):
    random = np.random.default_rng(seed)
    follows = random.dirichlet(np.full(words, 0.3), words)
    sentences = []
    for _ in range(80):
        sentence = [random.integers(words)]
        for _ in range(random.integers(9)):
            sentence.append(random.choice(words, p=follows[sentence[-1]]))
        sentences.append([f"w{word}" for word in sentence])
    return stream_of(sentences)


def test_words_are_folded_and_ordered_by_frequency():
    stream = stream_of([["The", "Owl", "b"], [], ["a", "the", "Owl", "owl", "Owl"]])
    assert stream.words == ("owl", "the", "a", "b")
    assert stream.tokens.tolist() == [4, 1, 0, 3, 4, 2, 1, 0, 0, 0, 4]
    assert stream.size == (2, 8)
    np.testing.assert_equal(stream.capitalised, [0.75, 0, np.nan, 0])


@given(TEXTS, st.randoms(use_true_random=False))
def test_information_is_equation_1(text, random):
    stream = stream_of(text)
    classes = np.array([random.randrange(3) for _ in stream.words])
    assert information(items_of(stream), classes) == pytest.approx(
        plain_information(stream, classes), abs=1e-9
    )


@given(TEXTS, st.randoms(use_true_random=False), st.booleans())
def test_a_moves_gain_is_the_change_in_the_objective(text, random, pooled):
    stream = stream_of(text)
    items = items_of(stream, spelling_traits(stream, 0.7))
    if pooled:
        items = contracted(items, np.arange(items.size) // 2)
    graph, classes = graph_of(items), np.array([random.randrange(3) for _ in range(items.size)])
    table = table_of(graph, classes, 3, rows=3)
    enter(graph, table, np.arange(items.size), 0, 1)
    for _ in range(8):
        before = objective(items, classes_in(table), 3)
        gain = try_move(graph, table, random.randrange(items.size), random.randrange(3), 0, -np.inf)
        assert gain == pytest.approx(objective(items, classes_in(table), 3) - before, abs=1e-7)


def test_counts_past_the_table_of_logarithms_are_exact():
    items = items_of(random_stream(0))
    items = items._replace(bigrams=items.bigrams._replace(counts=items.bigrams.counts * 9000))
    graph, classes = graph_of(items), np.arange(items.size) % 2
    table = table_of(graph, classes, 2, rows=2)
    enter(graph, table, np.arange(items.size), 0, 1)
    gain = try_move(graph, table, 0, 1, 0, -np.inf)
    assert gain == pytest.approx(objective(items, classes_in(table), 2) - objective(items, classes, 2))


@pytest.mark.parametrize("seed", range(4))
def test_the_published_search_makes_the_best_move_each_time(seed):
    items = most_frequent(items_of(random_stream(seed)), 11)
    above, first = np.random.default_rng(seed).integers(2, size=(2, items.size))
    bits, flips = first.copy(), np.eye(items.size, dtype=int)
    while True:
        worth = [information(items, 2 * above + (bits ^ flip)) for flip in flips]
        if max(worth) <= information(items, 2 * above + bits) + 1e-8:
            break
        bits ^= flips[np.argmax(np.round(worth, 10))]
    found = best_moves(graph_of(items), above, first)
    assert information(items, 2 * above + found) == pytest.approx(information(items, 2 * above + bits))
    assert partition(dict(enumerate(2 * above + found))) == partition(dict(enumerate(2 * above + bits)))


def test_the_rest_are_placed_one_at_a_time():
    items = items_of(random_stream(5))
    bits = np.array([0, 1, 1, 0, *[2] * (items.size - 4)])
    found = placed(graph_of(items), np.zeros(items.size, np.int64), bits[:4])
    for word in range(4, items.size):
        options = [np.where(np.arange(items.size) == word, bit, bits) for bit in (0, 1)]
        bits = max(options, key=lambda option: information(items, option))
    assert found.tolist() == bits.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_exchange_leaves_no_move_that_gains(seed):
    items = items_of(random_stream(seed))
    classes = exchanged(graph_of(items), np.arange(items.size) % 4, settle=True)
    assert len(set(classes)) == 4
    for word in range(items.size):
        for other in range(4):
            moved = np.where(np.arange(items.size) == word, other, classes)
            assert information(items, moved) <= information(items, classes) + 1e-7


@pytest.mark.parametrize("seed", range(4))
def test_the_cheapest_merge_is_made(seed):
    items = items_of(random_stream(seed))
    classes = np.arange(items.size) % 7
    best = max(information(items, np.where(classes == a, b, classes)) for a in range(7) for b in range(a))
    assert information(items, merged(items, classes, 6)) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(3))
def test_the_first_bits_are_the_best_there_are_for_all_depths_together(seed):
    items = contracted(items_of(random_stream(seed)), np.arange(14) % 4)

    def worth(tags):
        return sum(information(items, np.array(tags) >> shift) * WEIGHTS[-1 - shift] for shift in range(BITS))

    best = max(worth((0, *tags)) for tags in product(range(0, 1 << BITS, 1 << BITS - 3), repeat=3))
    assert worth(first_bits(items, graph_of(items), np.random.default_rng(0))) == pytest.approx(best)


def test_starts_from_the_top_find_first_bits_that_annealing_misses(monkeypatch):
    def worth(seed, from_top):
        items = items_of(random_stream(seed, words=60))
        monkeypatch.setattr(annealing, "TRIES_FROM_TOP", from_top)
        tags = first_bits(items, graph_of(items), np.random.default_rng(0))
        return sum(information(items, tags >> shift) * WEIGHTS[-1 - shift] for shift in range(BITS))

    gains = [worth(seed, 8) - worth(seed, 0) for seed in range(6)]
    assert min(gains) >= 0 and max(gains) > 1e-3


@pytest.mark.parametrize("seed", range(4))
def test_exchange_in_a_tree_leaves_no_move_that_gains_over_all_depths(seed):
    stream, paths = random_stream(seed, words=30), ["0", "10", "110", "111"]
    items = items_of(stream, spelling_traits(stream))
    nats = math.log(2) * items.bigrams.counts.sum()

    def worth(classes):
        above = sum(0.5**depth * information(items, np.minimum(classes, depth + 1)) for depth in (0, 1))
        return objective(items, classes, 4) + nats * above

    flat = exchanged(graph_of(items), np.arange(items.size) % 4, settle=True)
    classes = exchanged_in_tree(graph_of(items), flat, paths, 1.0)
    assert len(set(classes)) == 4 and worth(classes) >= worth(flat)
    for word, other in product(range(items.size), range(4)):
        is_frequent = stream.counts[word] >= 8  # Rarer words try fewer classes.
        if is_frequent and (classes == classes[word]).sum() > 1:
            assert worth(np.where(np.arange(items.size) == word, other, classes)) <= worth(classes) + 1e-4


def test_a_greater_weight_for_prefixes_puts_more_in_the_first_two_bits():
    def held(weight):
        found = [structural_tags(random_stream(seed, words=60), 3, prefixes=weight) for seed in range(6)]
        return np.mean([[tags.information(bits) for bits in (1, 2)] for tags in found], axis=0)

    assert (held(4) > held(0.01)).all()


def test_a_class_that_tells_most_gets_a_short_path_and_no_path_begins_another():
    text = [[*(f"w{(n * step) % 7}" for step in (1, 2, 3, n % 5, n % 3)), "."] for n in range(200)]
    tags = structural_tags(stream_of(text), 3, spelling=0.0)
    paths = list(tags.classes())
    assert len(paths) == 8 and sum(2 ** -len(path) for path in paths) == 1
    assert not any(later.startswith(path) for path, later in pairwise(paths))
    assert len(tags.paths["."]) < 3 < tags.depth


@pytest.mark.parametrize("options", [{}, {"spelling": 0.0}, {"seed": 7}, {"prefixes": 0}])
def test_planted_classes_are_found(options):
    assert partition(structural_tags(stream_of(planted()), 2, **options).paths) == partition(CLASS_OF)


@pytest.mark.parametrize("seed", range(4))
def test_classes_that_differ_only_in_agreement_are_found(seed):
    kinds = [["this", "each"], ["sheep", "fish", "deer"]], [["these", "many"], ["men", "mice", "cacti"]]
    text = [[first, second] for firsts, seconds in kinds for first in firsts for second in seconds] * 5
    found = structural_tags(stream_of(text), 2, seed=seed).paths
    assert partition(found) == {frozenset(words) for kind in kinds for words in kind}


def test_every_prefix_beats_a_random_arrangement_of_the_same_classes():
    tags = structural_tags(random_stream(3, words=60), 4, spelling=0.0)
    shuffles = [np.random.default_rng(seed).permutation(16)[tags.tags] for seed in range(10)]
    for bits in (1, 2, 3):
        assert tags.information(bits) > max(information(tags.items, other >> 4 - bits) for other in shuffles)


def test_spelling_places_a_word_whose_context_is_no_guide():
    stems = [a + b for a in "bdfgklmn" for b in "aeiou"]
    text = [["they", stem + "ed"] for stem in stems] + [["very", stem + "ly"] for stem in stems]
    for new, like, unlike in (("zoned", "baed", "baly"), ("zonely", "baly", "baed")):
        paths = structural_tags(stream_of([*text * 3, ["they", new], ["very", new]]), 2).paths
        assert paths[new] == paths[like] != paths[unlike]


@pytest.mark.parametrize("options", [{}, {"prefixes": 0}, {"core": 20}])
@pytest.mark.parametrize("bits", [1, 3, 12])
def test_a_restart_moves_no_word(bits, options):
    stream = random_stream(1, words=40)
    paths = structural_tags(stream, bits, **options).paths
    assert "core" not in options or {len(path) for path in paths.values()} == {bits}
    assert structural_tags(stream, bits, start=paths, **options).paths == paths


def test_a_restart_takes_ragged_paths_and_new_words():
    codes = {"det": "0", "noun": "10", "verb": "110", "prep": "111"}
    start = {word: codes[name] for word, name in CLASS_OF.items() if word != "vole"} | {"unseen": "0"}
    assert partition(structural_tags(stream_of(planted()), 2, start=start).paths) == partition(CLASS_OF)


@given(TEXTS, st.sampled_from([1, 2, 5]), st.sampled_from([None, 3]), st.sampled_from([0, 1]))
def test_any_text_gets_a_tag_for_every_word(text, bits, core, prefixes):
    tags = structural_tags(stream_of(text), bits, core=core, prefixes=prefixes)
    assert set(tags.paths) == {word.lower() for sentence in text for word in sentence}
    assert len(tags.classes()) <= 2**bits and all(tags.classes())
    curve = [tags.information(length) for length in range(tags.depth + 1)]
    assert all(shorter <= longer + 1e-9 for shorter, longer in pairwise(curve))


def test_neighbours_share_the_longest_prefix():
    tags = structural_tags(stream_of(planted()), 2)
    found = tags.neighbours("the", 5)
    assert {one.word for one in found[:3]} == {"a", "this", "every"}
    shared = [one.shared_bits for one in found]
    assert shared[:3] == [len(tags.paths["the"])] * 3 and shared[2] > shared[3] >= shared[4]
    assert 0.9 < found[2].similarity <= found[0].similarity <= 1


def test_mistakes_are_named():
    stream = stream_of(planted(5))
    with pytest.raises(AcsError, match="no words"):
        stream_of([[]])
    with pytest.raises(AcsError, match="1 to 16 bits"):
        structural_tags(stream, 17)
    with pytest.raises(AcsError, match="no word of the text"):
        structural_tags(stream, 2, start={"zebra": "0"})
    with pytest.raises(AcsError, match="0s and 1s"):
        structural_tags(stream, 2, start={"the": "det"})
