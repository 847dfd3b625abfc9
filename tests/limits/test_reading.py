"""Files just past each limit, at its real size."""

import gzip

import pytest

import acs
from lrs import LrsError, grammar_from_text, grammar_to_text, read_grammar, read_sentences, sentences_of
from sls import SlsError
from sls.constructs.morphs.files import read_lexicon
from sls.settings.reading import read_settings
from tests.lrs.transfer.test_transfer import language

limit = pytest.mark.limit
LISTS = "S[A=[L=?a, R=?b]] -> S[A=?a] S[A=?b]\nS[A=x] -> 'x'"


@pytest.mark.parametrize(
    ("format", "text", "cause"),
    [
        pytest.param(
            "lark", "a: " + "(" * 51 + "a" + ")" * 51, "at most 50", marks=limit("Nesting of brackets")
        ),
        pytest.param("lark", "a: t{a}\nt{x}: t{t{x}}", "at most 50", marks=limit),
        pytest.param(
            "lark", "a: " + "".join(f'"w{n}"? ' for n in range(14)), "10,000", marks=limit("Flat rules")
        ),
        pytest.param("lark", 'a: "a" ~ 999999999', "2,000,000", marks=limit("Symbols made by EBNF")),
        pytest.param("lark", "a: /(a{400}){400}/", "100,000", marks=limit("A pattern, with")),
        pytest.param("fcfg", "S" + "[A=" * 10**5, "20 deep", marks=limit("Depth of a feature")),
        pytest.param("fcfg", LISTS, "most values is A", marks=limit("Steps in expanding")),
    ],
    ids=range(7),
)
def test_a_grammar_is_refused_with_its_line(format, text, cause):
    with pytest.raises(LrsError, match=rf":\d+: .*{cause}"):
        grammar_from_text(text, format)


@limit("Terminals spelled from")
def test_a_long_chain_of_terminals_is_a_phrase():
    chain = "".join(f'\nT{n}: T{n + 1} "-"' for n in range(1200))
    assert "read as phrases" in grammar_from_text(f"a: T0{chain}\nT1200: /x/").notices[0]


@limit("A grammar file")
def test_a_grammar_of_too_many_characters(tmp_path):
    (tmp_path / "g.lark").write_bytes(b" " * 200_000_001)
    with pytest.raises(LrsError, match="at most 200,000,000"):
        read_grammar(tmp_path / "g.lark")
    (tmp_path / "g.lark").unlink()


@limit("Imports in a grammar")
def test_too_many_imports(tmp_path):
    for n in range(501):
        (tmp_path / f"m{n}.lark").write_text(f'r{n}: "a"')
    (tmp_path / "g.lark").write_text("".join(f"%import .m{n}.r{n}\n" for n in range(501)))
    with pytest.raises(LrsError, match=":501: at most 500 imports"):
        read_grammar(tmp_path / "g.lark")


@limit("Symbols made by spelling")
@pytest.mark.parametrize("word", ["m _JOIN m _JOIN m _JOIN m _JOIN m", 'w _JOIN m | "a"'])
def test_too_many_whole_words(word):
    morphs = " | ".join(f'"m{n}"' for n in range(40))
    with pytest.raises(LrsError, match="too many words"):
        grammar_to_text(grammar_from_text(f"%declare _JOIN\nw: {word}\nm: {morphs}"), "pcfg")


@limit("A line of text", "Depth of a bracketed tree")
@pytest.mark.parametrize(
    ("name", "opening", "piece", "count", "cause"),
    [
        ("t.tok.gz", "", "a ", 10_000_001, "20,000,000"),
        ("t.mrg.gz", "(S\n", " (N " + "a" * 1000 + ")\n", 20_000, "20,000,000"),
        ("t.mrg.gz", "(S " * 301 + "a", ")", 301, "300"),
    ],
    ids=["line", "tree", "depth"],
)
def test_a_text_is_refused_with_its_line(tmp_path, name, opening, piece, count, cause):
    (tmp_path / name).write_bytes(gzip.compress((opening + piece * count).encode(), 1))
    with pytest.raises(LrsError, match=rf":1: .*{cause}"):
        list(read_sentences(tmp_path / name))


@limit("Prose with no end")
def test_prose_that_never_ends_is_cut_at_a_line():
    sizes = [len(sentence.tokens) for sentence in sentences_of("and then the owl, and,\n" * 5000)]
    assert sum(sizes) == 35_000 and 6000 < max(sizes) < 6200


@limit("Nesting of a transfer group", "Groups that one transfer group")
def test_a_transfer_file_is_refused_with_its_line():
    with pytest.raises(LrsError, match=":1: groups nest at most 50"):
        language('s: s | "a"', "A: " + "s(" * 52 + ")" * 52)
    words = " | ".join(f'"w{n}"' for n in range(101))
    with pytest.raises(LrsError, match=":1: this stands for more than 10,000"):
        language(f"s: w w\nw: {words}", 'A: s(w("*") w("*"))')


def hollow(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path


@limit("A table's file", "A value in a table")
def test_a_table_is_refused(tmp_path):
    with pytest.raises(acs.AcsError, match="at most 1,000,000,000 bytes"):
        acs.read_table(hollow(tmp_path / "t.csv", 10**9 + 1))
    for mark in ",\t":
        with pytest.raises(acs.AcsError, match=r"row 2 has .*an overlong cell"):
            acs.table_from_text(f"w,p,q,r\n{'a' * 131_073},1,1,1".replace(",", mark))
    with pytest.raises(acs.AcsError, match=r"row 2, column 3: '1e101' is not a number from 0 to 1e\+100"):
        acs.table_from_text("w,p,q,r\na,1e100,1e101,0")


@limit("A saved lexicon")
def test_a_lexicon_is_refused(tmp_path):
    with pytest.raises(SlsError, match="at most 500,000,000 bytes"):
        read_lexicon(hollow(tmp_path / "lexicon.json", 500_000_001))


@limit("A settings file", "Words that the 1994", "Runs of Syntagma")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * 1_000_001, "at most 1,000,000 bytes"),
        ("a: " + "[" * 21, ":1: .*nest at most 20"),
        ("a: &x [1]\nb: *x", ":2: settings take no aliases"),
        ("words:\n  core: 20001", ":2: words.core: .*20000"),
        ("syntagma:\n  runs: 1001", ":2: syntagma.runs: .*1000"),
    ],
    ids=range(5),
)
def test_settings_are_refused(tmp_path, text, cause):
    (tmp_path / "s.yaml").write_text(text)
    with pytest.raises(SlsError, match=cause):
        read_settings(tmp_path / "s.yaml")
