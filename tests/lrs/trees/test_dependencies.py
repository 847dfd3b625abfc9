import random

from lrs.trees.brackets import to_brackets
from lrs.trees.dependencies import Arc, plain_brackets
from lrs.trees.tree import leaves


def random_arcs(draw, length):
    """Any tree with one root, crossing or not."""
    order = draw.sample(range(1, length + 1), length)
    heads = {word: draw.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
    return [Arc(heads[w], draw.choice("abc") if heads[w] else "root") for w in range(1, length + 1)]


def descendants(arcs, word):
    return {word}.union(*(descendants(arcs, w) for w, arc in enumerate(arcs, 1) if arc.head == word))


def spans(tree):
    below = (spans(child) for child in tree.children if not isinstance(child, str))
    return {tuple(map(int, leaves(tree)))}.union(*below)


def test_a_phrase_that_is_interrupted_has_no_bracket():
    arcs = [Arc(head, "dep") for head in (2, 3, 0, 6, 6, 2)]
    tree = plain_brackets(["a", "man", "came", "with", "a", "hat"], arcs)
    assert to_brackets(tree) == "(? a man came (? with a hat))"


def test_brackets_are_the_contiguous_sets_of_descendants():
    draw = random.Random(0)
    for length in [*range(2, 10)] * 30:
        arcs, words = random_arcs(draw, length), range(1, length + 1)
        sets = (sorted(descendants(arcs, word)) for word in words)
        expected = {tuple(s) for s in sets if 1 < len(s) == s[-1] - s[0] + 1}
        assert spans(plain_brackets(list(map(str, words)), arcs)) == expected
