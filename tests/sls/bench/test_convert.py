from pathlib import Path

import lark
import pytest

from lrs import read_grammar

TEXT = b'\xef\xbb\xbf// Mine.\r\n%import .nouns.noun\r\ns: noun   // [3] see notebook\r\n | "none" // [0.25]'


@pytest.fixture
def files(sls):
    Path("nouns.lark").write_text('noun: "owl"')
    Path("g.lark").write_bytes(TEXT)


def test_case_24_a_copy_beside_its_imports_has_the_same_bytes(sls, files):
    assert sls("convert", "g.lark", "copy.lark").status == 0
    assert Path("copy.lark").read_bytes() == TEXT


def test_a_copy_elsewhere_stands_alone(sls, files):
    Path("far").mkdir()
    sls("convert", "g.lark", "far/copy.lark")
    assert lark.Lark(Path("far/copy.lark").read_text()).parse("owl")


def test_a_lost_weight_is_mentioned_and_no_file_is_replaced_unasked(sls, files):
    Path("g.cfg").write_text("mine")
    assert sls("convert", "g.lark", "g.cfg")[::2] == (2, "sls: g.cfg exists; --force replaces it\n")
    assert Path("g.cfg").read_text() == "mine"
    assert "no weights" in sls("convert", "g.lark", "g.cfg", "--force", "--start", "noun").err
    assert read_grammar("g.cfg").start == "noun"


def test_the_bundled_grammar_gives_way_to_one_in_the_folder(sls):
    assert "bundled english.lark" in sls("convert", "english.lark", "copy.lark").err
    Path("english.lark").write_text('start: "a"')
    assert "current folder" in sls("convert", "english.lark", "a.pcfg").err
    assert Path("a.pcfg").read_text() == "start -> 'a' [1]\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.lark", "a.cfg"], "absent.lark: No such file"),
        (["g.lark", "a.txt"], "a.txt: the name of a grammar that is written ends in"),
        (["g.lark", "no/a.cfg"], "no/a.cfg: no such folder"),
        (["g.lark", "a.cfg", "--start", "np"], "g.lark: the grammar has no class np"),
        (["g.lark", "a.cfg", "--encoding", "klingon"], "unknown encoding klingon"),
    ],
)
def test_a_mistake_gets_one_line(sls, files, arguments, cause):
    outcome = sls("convert", *arguments)
    assert outcome.status == 2
    assert outcome.err.startswith(f"sls: {cause}") and outcome.err.count("\n") == 1
