import math

from sls.operations.candidates.analogy import Analogy
from sls.operations.candidates.blocks import dense_blocks
from sls.operations.candidates.parallels import parallels
from tests.grammars import grammar
from tests.sls.operations.scenes import choice, scene, series

GIVEN = grammar("""
    s -> np vp 1
    vp -> v np 1
    np -> d n 1 | n 1
    pp -> p np 1
    of -> p n 1 | p name 1
    n -> owls 1
    name -> Hedwig 1
    d -> the 1
    v -> hunt 1
    p -> in 1
    adverb -> often 1
""")


def analogy():
    return Analogy(scene(GIVEN, ["owls hunt owls"]).evidence)


def test_a_rule_that_is_like_none_is_dear_but_possible():
    found = analogy()
    assert found.bits_of("np", ("d", "name")) < found.bits_of("np", ("v", "v", "v")) < math.inf


def test_a_class_that_nothing_mentions_is_the_likelier_in_a_new_rule():
    found = analogy()
    assert found.bits_of("vp", ("v", "np", "adverb")) < found.bits_of("vp", ("v", "np", "d")) - 0.5


def test_only_a_class_like_its_head_may_head_a_phrase():
    heads, index = analogy().heads, GIVEN.class_index
    assert heads[index["np"], index["name"]]
    assert not heads[index["np"], index["v"]]


def test_one_rule_in_common_does_not_make_classes_lend_each_other_the_rest():
    words = "".join(f"\n{name} -> word_{name} 1" for name in series("w", 24))

    def borrows(places, count):
        others = choice(f"w{2 * n} w{2 * n + 1}" for n in range(2, 2 + count))
        value = grammar(f"s -> {places}\na -> w0 w1 1 | w2 w3 1\nb -> w0 w1 1 | {others}{words}")
        found = scene(value, ["word_w0"]).evidence
        return ("b", ("w2", "w3")) in parallels(found, Analogy(found))

    assert borrows("a w0 1 | b w0 1", 1)
    assert not borrows("a w0 1 | w1 b 1", 10)


def test_only_so_many_blocks_of_concatenation_are_taken():
    pairs = range(24)
    classes = "".join(f"\n{side}{n} -> word_{side}{n} 1" for n in pairs for side in "ab")
    value = grammar("s -> " + choice(f"a{n} b{n}" for n in pairs) + classes)
    found = scene(value, [f"word_a{n} word_b{n}" for n in pairs] * 20).evidence
    assert 0 < len(dense_blocks(found, value.class_index, chance=True)) < 12


def test_only_so_many_pairs_are_offered_by_analogy_the_likeliest_first(monkeypatch):
    def rights(most):
        monkeypatch.setattr("sls.operations.candidates.analogy.PAIRS", most)
        return set(analogy().rights())

    none, few, many = map(rights, (0, 30, 1000))
    assert none < few < many and len(few - none) <= 30
    assert ("d", "name") in few and ("adverb", "adverb") not in few


def test_a_grammar_of_many_classes_is_not_offered_all_their_pairs():
    names = series("x", 60)
    rules = f"s -> {choice(f'x0 {name}' for name in names)}" + "".join(f"\n{n} -> owls 1" for n in names)
    assert 1000 < len(Analogy(scene(grammar(rules), ["owls owls"]).evidence).rights()) < 2000
