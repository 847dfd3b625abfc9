import subprocess
import sys

import pytest

from lrs import read_grammar
from lrs.formats import files
from lrs.grammar import Word

TEXT = """%import .nouns.noun
%declare _JOIN
// @rule superscripts=[2, 1]
start: noun word -> pair // [3]
  | OTHER _JOIN "s"i // [1]
  | noun*
OTHER.-1: /.+/
// @class word label="W" origins=["noun"] learned
word: """ + " | ".join(f'"word{number}"' for number in range(400))


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "nouns.lark").write_text('noun: "owl"')
    (tmp_path / "main.lark").write_text(TEXT)
    return tmp_path / "main.lark"


def test_a_second_reading_is_the_same_and_needs_no_reader(path, monkeypatch):
    first = read_grammar(path)
    monkeypatch.delattr(files, "read_draft")
    again = read_grammar(path)
    assert (repr(again), again.notices, again.source) == (repr(first), first.notices, first.source)


def test_an_edited_import_is_noticed(path):
    read_grammar(path)
    path.with_name("nouns.lark").write_text('noun: "bat"')
    assert read_grammar(path).rules_of["noun"][0].right == (Word("bat"),)


def test_a_damaged_or_unwritable_cache_does_no_harm(path, monkeypatch):
    first = read_grammar(path)
    [file] = path.parent.glob("cache/*/*/*")
    file.write_bytes(file.read_bytes().replace(b"word7", b"word8"))
    assert read_grammar(path) == first
    monkeypatch.setenv("XDG_CACHE_HOME", str(path))
    assert read_grammar(path) == first


def test_reading_imports_no_numerical_library(path):
    program = "import sys, lrs; lrs.read_grammar(sys.argv[1]); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 0
