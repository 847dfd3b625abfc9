import resource
import tempfile

import pytest

from lrs import Sentence
from lrs.limits import MAX_TREE_DEPTH
from lrs.trees.brackets import to_brackets
from lrs.trees.tree import Tree
from sls.loop import spool
from sls.loop.spool import Spool


def sentence(number):
    tree = Tree("s", (Tree("x", ("a b",)), Tree("y", ()), str(number))) if number % 7 == 0 else None
    return Sentence(("a b", str(number)), number, ("x", "y") if number % 2 else None, tree)


@pytest.fixture(autouse=True)
def on_disk(monkeypatch):
    monkeypatch.setattr(spool, "BLOCK", 3)
    monkeypatch.setattr(spool, "TREE_WORDS_IN_MEMORY", 20)
    monkeypatch.setattr(spool, "BYTES_IN_MEMORY", 100)


def test_it_is_like_a_list_however_reading_and_appending_are_mixed():
    listed, spooled = [], Spool()
    for number in range(20):
        assert (len(spooled), list(spooled), spooled[1::2]) == (number, listed, listed[1::2])
        assert list(zip(spooled, reversed(spooled), strict=True)) == list(
            zip(listed, listed[::-1], strict=True)
        )
        assert [spooled[at] for at in range(-number, number)] == listed * 2
        with pytest.raises(IndexError):
            spooled[number]
        listed.append(sentence(number))
        spooled.append(sentence(number))


def test_later_trees_leave_memory_however_deep_they_are():
    tree = Tree("s", ("a",))
    for _ in range(MAX_TREE_DEPTH):
        tree = Tree("s", (tree,))
    spooled = Spool([Sentence(("a",), tree=tree)] * 30)
    assert spooled[0].tree is tree is not spooled[-1].tree
    assert to_brackets(spooled[-1].tree) == to_brackets(tree)


def test_its_file_has_no_name(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert Spool(map(sentence, range(100)))[50] == sentence(50)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_reported_with_the_folder():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large") as raised:
            Spool(map(sentence, range(1000)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert raised.value.filename == tempfile.gettempdir()
