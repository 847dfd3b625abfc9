import random

import pytest

from lrs.grammar import Word, grammar_of, termination

SIZE = 300


def ring(word_weight, other):
    rules = [(f"c{at}", [f"c{(at + 1) % SIZE}", f"c{other(at) % SIZE}"], 1) for at in range(SIZE)]
    rules += [(f"c{at}", [Word("w")], word_weight(at)) for at in range(SIZE)]
    return grammar_of([*rules, ("never", ["never", "c0"], 1)])


@pytest.mark.parametrize("weight", [0.98, 1, 1.02])
def test_many_tangled_classes_near_the_critical_point(monkeypatch, weight):
    """Every class has z = (w + z²) / (w + 1), whose roots are w and 1."""
    monkeypatch.setattr(termination, "_FEW_CLASSES", 0)
    monkeypatch.setattr("scipy.sparse.linalg.splu", None)
    draw = random.Random(1).randrange
    found = termination.ending_probabilities(ring(lambda _: weight, lambda _: draw(SIZE)))
    assert found == pytest.approx([min(weight, 1)] * SIZE + [0], abs=1e-7)


def test_a_long_chain_is_solved_alike_either_way(monkeypatch):
    grammar = ring(lambda at: 0.98 + 0.04 * at / SIZE, lambda at: at + 2)
    factored = termination.ending_probabilities(grammar)
    monkeypatch.setattr(termination, "_FEW_CLASSES", 0)
    assert termination.ending_probabilities(grammar) == pytest.approx(factored, abs=1e-12)
