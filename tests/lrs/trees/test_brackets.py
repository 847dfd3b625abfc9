from hypothesis import given
from hypothesis import strategies as st

from lrs import Tree, from_brackets, to_brackets
from lrs.trees.tree import leaves


def test_case_15_awkward_leaves_and_an_unlabelled_root_survive():
    import nltk

    tree = Tree("", (Tree("S", (Tree("N", ("owl(s)",)), Tree("N", ("barn owl",)), Tree("d", ()))),))
    text = to_brackets(tree)
    assert text == "( (S (N owl-LRB-s-RRB-) (N barn-SP-owl) (d)))"
    assert from_brackets(text) == tree
    assert leaves(tree) == ("owl(s)", "barn owl")
    assert len(nltk.Tree.fromstring(text).leaves()) == 2


def nodes(children):
    return st.builds(
        Tree, st.sampled_from(["NP", "PRP$", "-LRB-", "#"]), st.lists(children, max_size=3).map(tuple)
    )


@given(nodes(st.recursive(st.text("a-( )#", min_size=1), nodes, max_leaves=6)))
def test_any_tree_survives(tree):
    assert from_brackets(to_brackets(tree)) == tree


def test_a_very_deep_parse_can_be_written():
    tree = Tree("s", ("a",))
    for _ in range(5000):
        tree = Tree("s", ("a", tree))
    assert to_brackets(tree).count("(") == len(leaves(tree)) == 5001
