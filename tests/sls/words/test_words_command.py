import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrs import LrsError, Sentence
from sls import SlsError, score_classes, words
from sls.settings.reading import read_settings
from sls.syntagma.files import read_class_names, read_parameters
from sls.words.files import read_classes
from tests.planted_text import CLASS_OF, as_lines, partition, planted


@pytest.fixture
def run(sls):
    Path("text.tok").write_text(as_lines(planted()))
    return lambda *options: sls("words", "--text", "text.tok", "--bits", 2, *options)


@pytest.mark.parametrize("options", [(), ("--no-spelling",), ("--control", "1994")])
@pytest.mark.parametrize("seed", [1965, 1, 2])
def test_two_articles_and_two_nouns_take_one_bit(sls, options, seed):
    Path("t.tok").write_text("a cat\na dog\nthe cat\nthe dog\n")
    command = "words", "--text", "t.tok", "--bits", 1, "--seed", seed, "--json", *options
    assert sls(*command, "--out", "paths").records[0]["information"] == pytest.approx(1.585, abs=1e-3)
    assert partition(read_classes("paths")) == {frozenset({"a", "the"}), frozenset({"cat", "dog"})}
    sls(*command, "--restart", "paths", "--out", "again")
    assert Path("again").read_bytes() == Path("paths").read_bytes()


@pytest.mark.parametrize(("options", "types"), [((), 3), (("--punctuation",), 4)])
def test_the_published_search_drops_punctuation_unless_asked(sls, options, types):
    Path("t.tok").write_text("a cat .\na dog .\n")
    assert sls("words", "--text", "t.tok", "--control", 1994, "--json", *options).records[0]["types"] == types


def test_both_files_list_every_word(run):
    assert run("--out", "paths", "--classes", "classes.tsv").status == 0
    rows = [line.split("\t") for line in Path("paths").read_text().splitlines()]
    assert sum(int(count) for _, _, count in rows) == sum(map(len, planted()))
    assert rows == sorted(rows, key=lambda row: (row[0], -int(row[2])))
    assert read_classes("classes.tsv") == read_classes("paths")
    assert partition(read_classes("paths")) == partition(CLASS_OF)


def test_the_store_has_the_classes_and_their_bigrams(run, sls):
    run("--out", "paths")
    stored = sls("sql", "select * from clumps", "--json").records
    assert {word: row["name"] for row in stored for word in row["members"].split(", ")} == read_classes(
        "paths"
    )
    assert len(sls("sql", "select * from concatenation", "--json").records) == 5


def test_only_a_recorded_runs_file_is_replaced(run):
    run("--out", "paths")
    assert run("--out", "paths", "--bits", 1).status == 0
    Path("paths").write_text("my notes")
    refused = run("--out", "paths", "--classes", "other")
    assert (refused.status, Path("paths").read_text(), Path("other").exists()) == (2, "my notes", False)
    assert run("--out", "paths", "--force").status == 0


def test_the_report_draws_the_tree_with_words_as_text(sls):
    Path("t.tok").write_text("<b> $x$ [/a/]\n=1+1 $x$ null\n" * 3)
    shown = sls("words", "--text", "t.tok", "--bits", 2, "--report", "out")
    assert "[/a/]" in shown.out
    page = Path("out/report.html").read_text()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert "$x$" in Path("out/tag-tree.svg").read_text()


def test_neighbours_and_perplexity(run):
    Path("text.tok").write_text(as_lines(planted(seed=2)))
    (record,) = run("--neighbours", "The", "--perplexity", "--json").records
    assert {one["word"] for one in record["neighbours"]["The"][:3]} == {"a", "this", "every"}
    assert record["perplexity"]["multilevel"] < record["perplexity"]["word_bigram"]
    assert record["tokens"] < 0.7 * sum(map(len, planted()))
    assert "Kneser–Ney" in run("--perplexity").out


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({}, {"t͡ʃaːɔ́", "ba", "!"}),
        ({"keep_case": True, "punctuation": False}, {"t͡ʃaːɔ́", "Ba", "ba"}),
        ({"unit": "letters"}, {"t͡", "ʃ", "a", "ː", "ɔ́", "b"}),
        ({"unit": "phonemes"}, {"t͡ʃ", "aː", "ɔ́", "B", "b", "a", "!"}),
    ],
)
def test_units(own, expected):
    assert set(words([Sentence(("t͡ʃaːɔ́", "Ba", "ba", "!"))], read_settings(words=own)).paths) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--neighbours", "zebra"), "'zebra' is not in the text"),
        (("--bits", 17), "17"),
        (("--out", "nowhere/paths"), "no such folder"),
        (("--out", "x", "--classes", "x"), "two outputs"),
        (("--restart", "text.tok"), "text.tok:6: expected `bits TAB word TAB count`"),
        (("--restart", "text.tok", "--perplexity"), "held-out"),
    ],
)
def test_a_mistake_gets_one_line_and_no_store(run, options, cause):
    outcome = run(*options)
    assert (outcome.status, outcome.err.count("\n"), Path("ims.sqlite").exists()) == (2, 1, False)
    assert cause in outcome.err


def test_paths_as_people_save_them(tmp_path):
    path = tmp_path / "paths"
    path.write_bytes("\ufeff01\te\u0301te\u0301\t3\r\n\r\n10 barn owl 2\r\n11,,,9\r\n".encode())
    assert read_classes(path) == {"été": "01", "barn owl": "10", ",": "11"}
    path.write_text('My classes\n"bits"\t"word"\t"count"\n"0"\t""""\t"8.0"\n1\t"owl"\t2\n')
    assert read_classes(path) == {'"': "0", "owl": "1"}
    path.write_text('0\t"\t8\n1\t"owl"\t2\n')
    assert read_classes(path) == {'"': "0", '"owl"': "1"}
    path.write_text("0\towl\t1\n1\towl\t1\n")
    with pytest.raises(SlsError, match=":2: 'owl' already has"):
        read_classes(path)


@given(st.text("01\t \n,;=:#%.-e5x\r\0é", max_size=60))
def test_the_readers_survive_anything(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(text.encode())
    for reader in (read_classes, read_parameters, read_class_names):
        try:
            assert all(reader(path))
        except (SlsError, LrsError) as error:
            assert str(path) in str(error)


def test_scores_fold_case_and_need_tags():
    assert score_classes({"the": "0"}, [Sentence(("The", "owl"), 1, ("D", "N"))]).coverage == 50
    with pytest.raises(SlsError, match="line 4 has no tags"):
        score_classes({"the": "0"}, [Sentence(("the",), 4)])


def test_the_hash_seed_changes_nothing(run):
    run("--bits", 4, "--out", "here")
    command = [sys.executable, "-m", "sls", "words", "--text", "text.tok", "--bits", "4", "--out", "there"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert Path("there").read_bytes() == Path("here").read_bytes()


def test_the_first_bit_parts_vowels_from_consonants(sls, corpora):
    text = corpora / "segmentation/br-phono.txt"
    (record,) = sls(
        "words", "--text", text, "--unit", "phonemes", "--bits", 1, "--control", "1994", "--json"
    ).records
    assert set("I&6iuA9oeaEU*QOR%#~()3L7M") in map(set, record["members"].values())


def test_cicero_has_a_group_of_prepositions(sls, corpora):
    text = corpora / "cicero/cicero.txt"
    options = "--control", "1994", "--no-punctuation", "--neighbours", "ad", "--json"
    (record,) = sls("words", "--text", text, *options).records
    assert {"per", "apud", "contra", "propter", "inter"} <= {
        one["word"] for one in record["neighbours"]["ad"]
    }


def test_brown_has_syntactic_classes(corpora):
    from lrs.text import read_sentences

    text = list(read_sentences(corpora / "brown/brown.tagged"))
    scores = score_classes(words(text).paths, text)
    assert (scores.classes, scores.many_to_one >= 79, scores.v_measure >= 75) == (64, True, True)
