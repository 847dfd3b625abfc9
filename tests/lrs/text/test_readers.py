import io
import os
import re

import pytest

from lrs import LrsError, Sentence, read_sentences, to_brackets


def row(position, word, tag="_"):
    return "\t".join([position, word, "_", tag, *"_" * 6]) + "\n"


FILES = {
    "a.txt": ("Owls\nhunt é.\n", [Sentence(("Owls", "hunt", "é", "."), 1)]),
    "a.tok": ("\nowls  é.\n\n\n# mice\n", [Sentence(("owls", "é."), 2), Sentence(("#", "mice"), 5)]),
    "a.TAGGED": ("1/2/CD é/N\n", [Sentence(("1/2", "é"), 1, ("CD", "N"))]),
    "a.conllu": (
        "# text\n"
        + row("1-2", "du")
        + row("1", "é", "ADP")
        + row("2", "bắt chuyện", "V")
        + row("2.1", "x")
        + "\n\n"
        + row("1", "_"),
        [Sentence(("é", "bắt chuyện"), 2, ("ADP", "V")), Sentence(("_",), 8)],
    ),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")])
def test_case_17_each_format_gives_tokens_and_lines(tmp_path, name, line_end, encoding):
    text, expected = FILES[name]
    (tmp_path / name).write_bytes(text.replace("\n", line_end).replace("é", "e\u0301").encode(encoding))
    found = read_sentences(tmp_path / name, encoding="utf-16" if encoding == "utf-16" else None)
    assert [sentence._replace(conllu=None, text=None) for sentence in found] == expected


def test_a_treebank_is_cleaned(tmp_path):
    (tmp_path / "a.mrg").write_text(
        "*x* A notice *x*\n( (S-TPC=2 (NP-SBJ-1 (-NONE- *))\n  (VP (VP (V-past ran)) (NP (-NONE- *T*)))"
        " (-LRB- -LRB-)))\n"
        "( (X (-NONE- *)) )\n(NP (NP a))"
    )
    first, second = read_sentences(tmp_path / "a.mrg")
    assert to_brackets(first.tree) == "(TOP (S (VP (V-past ran)) (-LRB- -LRB-)))"
    assert first[:3] == (("ran", "("), 2, ("V-past", "-LRB-"))
    assert (second.line, to_brackets(second.tree)) == (5, "(NP (NP a))")


@pytest.mark.parametrize(
    ("folder", "published", "least"), [("masc", "as-published.mrg", 30), ("craft", "as-published.tree", 0)]
)
def test_cleaning_agrees_with_the_cleaned_corpora(corpora, folder, published, least):
    def leaves(brackets):
        return tuple(re.findall(r"([^ ()]+)\)", brackets))

    theirs = {leaves(line): line for line in (corpora / folder / "train.mrg").read_text("utf-8").splitlines()}
    ours = [to_brackets(sentence.tree) for sentence in read_sentences(corpora / folder / published)]
    shared = [tree for tree in ours if len(leaves(tree)) > 5 and leaves(tree) in theirs]
    assert len(shared) >= least
    assert shared == [theirs[leaves(tree)] for tree in shared]
    assert not any("-NONE-" in tree or "-SBJ" in tree for tree in ours)


def test_conllu_agrees_with_the_conllu_library(corpora):
    import conllu

    path = corpora / "ud" / "tr_imst-ud-dev.conllu"
    theirs = [
        sentence.filter(id=lambda id: isinstance(id, int))
        for sentence in conllu.parse(path.read_text("utf-8"))
    ]
    expected = [[(word["form"], word["upos"]) for word in sentence] for sentence in theirs]
    assert [list(zip(each.tokens, each.tags, strict=True)) for each in read_sentences(path)] == expected


@pytest.mark.parametrize(("format", "line"), [("prose", b"Owls hunt.\n"), ("tok", b"Owls hunt .\n")])
def test_stdin_is_answered_before_it_ends(monkeypatch, format, line):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr("sys.stdin", stdin)
        sentences = read_sentences("-", format)
        for number in (1, 2):
            pipe.write(line)
            assert next(sentences)[:2] == (("Owls", "hunt", "."), number)
        sentences.close()


@pytest.mark.parametrize(
    ("format", "content", "message"),
    [
        ("tok", b"a\ncaf\xe9", ":2: this is not UTF-8 text"),
        ("prose", "owls".encode("utf-16-le"), ":1: this is not UTF-8 text"),
        ("tagged", b"a/DT\nowl", ":2: expected word/TAG, and found 'owl'"),
        ("conllu", b"1 owl _ N", ":1: CoNLL-U has 10 columns"),
        ("conllu", row("1", "a").encode() * 2, ":2: expected word 2"),
        ("trees", b"(S a)\n(S (N a)\n(S b)", ":2: this tree is not closed"),
        ("trees", b"( (S (N a))\n( (S b))", ":1: this tree is not closed"),
        ("trees", b"(S a))", ":1: ')' stands outside any tree"),
        ("trees", b"(S " * 100_000, ":1: a tree nests at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line(monkeypatch, format, content, message):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    with pytest.raises(LrsError, match=re.escape("<stdin>" + message)):
        list(read_sentences("-", format))
