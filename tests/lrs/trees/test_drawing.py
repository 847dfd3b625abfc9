from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from lrs import Tree, from_brackets, to_svg, to_text

labels = st.text("abcdefg", min_size=1, max_size=9)
trees = st.builds(
    Tree,
    labels,
    st.recursive(
        st.tuples(labels), lambda below: st.lists(st.builds(Tree, labels, below), max_size=3).map(tuple)
    ),
)


def test_a_tree_in_the_terminal():
    assert to_text(from_brackets("(s (np owls) (vp (v hunt) (np 鼠)))")).splitlines() == [
        "      s",
        "  ┌───┴───┐",
        " np      vp",
        "  │     ┌─┴──┐",
        "owls    v   np",
        "        │    │",
        "      hunt  鼠",
    ]


@given(trees)
def test_no_label_is_overdrawn(tree):
    level = [tree]
    for line in to_text(tree).splitlines()[::2]:
        assert line.split() == [node if isinstance(node, str) else node.label for node in level]
        level = [child for node in level if isinstance(node, Tree) for child in node.children]
    assert not level


def test_text_stays_text_in_svg():
    picture = ElementTree.fromstring(to_svg(Tree("<b>", ("&", "\x1b")), Tree("s", ())))
    assert [shape.text for shape in picture if shape.tag.endswith("text")] == ["<b>", "&", "\\x1b", "s"]
