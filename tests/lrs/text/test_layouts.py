"""Tagged text and columns, as corpora lay them out, are known by their content."""

import pytest

from lrs import read_sentences
from lrs.text.conllu import arcs_of

WORDS = [("Tea", "NN", 2), ("cools", "VBZ", 0), (".", ".", 2)]


def columns(row, gap="\t"):
    lines = (row.format(n=n, m=n - 1, word=w, tag=t, head=h) for n, (w, t, h) in enumerate(WORDS, 1))
    return "".join(line.replace(" ", gap) + "\n" for line in lines) + "\n"


DEPENDENCIES = {
    "2006": columns("{n} {word} x {tag} y _ {head} dep _ _"),
    "2009": columns("{n} {word} x x {tag} y _ _ {head} {head} dep dep _ _"),
    "Malt": columns("{word} {tag} {head}"),
    "plus": "# global.columns = ID UPOS FORM HEAD\n" + columns("{n} {tag} {word} {head}"),
}
TAGS = {
    "2003": "-DOCSTART- -X- O\n\n" + columns("{word} {tag} O", " "),
    "2000": columns("{word} {tag} B-{tag}", " "),
    "vertical": "<s>\n" + columns("{word} {tag}").rstrip() + "\n</s>\n",
    "slashes": "\tTea/NN cools/VBZ ./.\n",
    "underscores": "Tea_NN cools_VBZ ._.\n",
    "a word to a line": "Tea_NN\ncools_VBZ\n._.\n",
    "chunks": "==========\n\n[ Tea/NN ]\n\ncools/VBZ ./.\n",
    "chunks on one line": "[ Tea/NN ] cools/VBZ ./.\n",
}


@pytest.mark.parametrize("layout", DEPENDENCIES | TAGS)
def test_each_layout_gives_the_same_words_and_tags(tmp_path, layout):
    (tmp_path / "a.txt").write_text((DEPENDENCIES | TAGS)[layout] * 3)
    sentences = list(read_sentences(tmp_path / "a.txt"))
    assert [(one.tokens, one.tags) for one in sentences] == [(("Tea", "cools", "."), ("NN", "VBZ", "."))] * 3
    if layout in DEPENDENCIES:
        assert [arc.head for arc in arcs_of(sentences[0])] == [2, 0, 2]


def test_the_columns_of_2012_and_a_word_that_is_a_hash(tmp_path):
    (tmp_path / "a.conll").write_text("#begin\n" + columns("doc 0 {m} {word} {tag} * - - - - * -", "  "))
    (tmp_path / "b.conll").write_text("# # B-NP\n5 CD I-NP\n1\\/2 CD I-NP\n")
    assert [one.tokens for one in read_sentences(tmp_path / "a.conll")] == [("Tea", "cools", ".")]
    assert [one.tokens for one in read_sentences(tmp_path / "b.conll")] == [("#", "5", "1/2")]


def test_lines_are_a_sentence_each_whatever_they_hold(tmp_path):
    (tmp_path / "a.txt").write_text("Oh! It's hot\n\nand so on.")
    found = [(one.line, one.tokens) for one in read_sentences(tmp_path / "a.txt", "lines")]
    assert found == [(1, ("Oh", "!", "It", "'s", "hot")), (3, ("and", "so", "on", "."))]
