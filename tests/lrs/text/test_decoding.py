import bz2
import codecs
import gzip
import io
import lzma
import zipfile

import pytest

from lrs import LrsError, read_grammar, read_sentences


def tokens(path, content, **options):
    path.write_bytes(content)
    return [sentence.tokens for sentence in read_sentences(path, **options)]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("thé’s €5".encode("utf-16"), None),
        (codecs.BOM_UTF16_BE + "thé’s €5".encode("utf-16-be"), None),
        ("thé’s €5".encode("utf-8-sig"), "latin-1"),
        ("thé’s €5".encode("cp1252"), "latin-1"),
        ("thé’s €5".encode("cp1252"), "ISO_8859_1"),
        ("thé’s €5".encode("utf-32"), "utf-32"),
    ],
)
def test_bytes_are_read_as_a_browser_reads_them(tmp_path, content, encoding):
    assert tokens(tmp_path / "a.txt", content, encoding=encoding) == [("thé", "'s", "€", "5")]


def test_a_grammar_may_be_in_utf_16_too(tmp_path):
    (tmp_path / "g.lark").write_text('start: "thé"', "utf-16")
    assert read_grammar(tmp_path / "g.lark").rules[0].right[0].text == "thé"


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("BZ2", bz2), ("xz", lzma)])
def test_a_packed_file_is_read_in_the_format_under_its_extension(tmp_path, suffix, packer):
    path, packed = tmp_path / f"a.tok.{suffix}", packer.compress(b"tea. cools\n" * 50)
    assert tokens(path, packed) == [("tea.", "cools")] * 50
    for damaged in (packed[:-9], packed[:12] + packed[20:], b"tea"):
        with pytest.raises(LrsError, match="cannot be unpacked"):
            tokens(path, damaged)


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a", "Tea cools.")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.docx", zipped(), "a Word document"),
        ("a.txt", zipped(), "a zip archive"),
        ("a.txt", b"{\\rtf1 Tea cools.}", "an RTF document"),
        ("a.tok", b"%PDF-1.4\n", "a PDF document"),
        ("a.txt", gzip.compress(b"Tea."), "gzip data"),
        ("a.txt", b"<!DOCTYPE html>\n<p>Tea cools.</p>", "HTML"),
        ("a", b'<?xml version="1.0"?>\n<s>Tea cools.</s>', "XML"),
        ("a.txt", b'{"text": "Tea cools."}\n', "JSON"),
        ("a.tex", b"% mine\n\\documentclass{article}\nTea cools.", "LaTeX"),
        ("a.csv", b"id,text\n1,Tea cools.", "a table"),
        ("a.txt", b"".join(b"%d\tThe tea cools.\n" % n for n in range(9)), "a table"),
        ("a.txt", b"9 tea\n7 cup\n3 pot\n1 lid\n", "a list of words and numbers"),
        ("a.lark", b'start: "tea"', "a grammar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_prose_is_named(tmp_path, name, content, kind):
    with pytest.raises(LrsError, match=f"this is {kind}"):
        tokens(tmp_path / name, content)


@pytest.mark.parametrize(
    "text",
    [
        "(He left (at last) by bus.) We stayed.\n",
        "(a) tea\n(b) milk (cold)\n",
        "\tTea cools.\n\tCups break.\n\tPots leak.\n\tLids fall.\n",
        "THE TEA COOLS\nTHE CUP FELL\nA POT LEAKS\nA LID FELL\n",
        "and/or\n",
        "<Tea> cools.\n",
        "[1] Tea cools.\n",
    ],
)
def test_prose_that_looks_a_little_like_something_else_is_prose(tmp_path, text):
    assert tokens(tmp_path / "a.txt", text.encode()) == tokens(
        tmp_path / "a.txt", text.encode(), format="prose"
    )
