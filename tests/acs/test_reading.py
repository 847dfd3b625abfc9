import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import acs

CLEAN = "word,noun,verb,adj\nfish,2,1.5,0\nrun,1,3,0\nrosé,1,0,1200\n"
CELLS = {
    ("fish", "noun"): 2,
    ("fish", "verb"): 1.5,
    ("run", "noun"): 1,
    ("run", "verb"): 3,
    ("rosé", "noun"): 1,
    ("rosé", "adj"): 1200,
}
LONG = "".join(f"{row},{column},{count}\n" for (row, column), count in CELLS.items())
SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "declared separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "blank zeros": CLEAN.replace(",0", ","),
    "blank corner": CLEAN.removeprefix("word"),
    "padding": CLEAN.replace(",", " , "),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "title": "Word counts,,,\n,,,\n" + CLEAN,
    "preamble": "Word counts\nExported,2024-01-05\n\n" + CLEAN,
    "margins and blank rows": "".join(f",{line},,\n\n" for line in CLEAN.splitlines()),
    "totals": "word,noun,verb,adj,Total\nfish,2,1.5,0,3.5\nrun,1,3,0,4\nrosé,1,0,1200,1201\n"
    "Total,4,4.5,1200,1208.5",
    "long": "word,tag,n\n" + LONG,
    "long with a total": "word,tag,n\n" + LONG + "Total,,1208.5\n",
    "long with no header": LONG,
    "long with a repeated pair": LONG.replace("run,verb,3", "run,verb,1\nrun,verb,2"),
}


def cells(table):
    return {(table.objects[i], table.properties[j]): value for (i, j), value in table.values.todok().items()}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_is_the_same_however_it_was_saved(form, tmp_path):
    (tmp_path / "t.csv").write_bytes(SAVED[form].encode())
    table = acs.read_table(tmp_path / "t.csv")
    assert (table.objects, table.properties) == (("fish", "run", "rosé"), ("noun", "verb", "adj"))
    assert cells(table) == CELLS


@pytest.mark.parametrize("header", ["", "object,property\n"])
def test_two_columns_are_pairs_to_be_counted(header):
    table = acs.table_from_text(header + "a,x\na,no\nb,x\na,x\nb,big\n")
    assert cells(table) == {("a", "x"): 2, ("a", "no"): 1, ("b", "x"): 1, ("b", "big"): 1}


def test_columns_are_picked_from_a_long_table_by_their_headings():
    text = "id,Count,tag,word\n1,2,noun,fish\n2,3,verb,fish\n"
    assert cells(acs.table_from_text(text, columns=["word", "tag", "count"])) == {
        ("fish", "noun"): 2,
        ("fish", "verb"): 3,
    }
    with pytest.raises(acs.AcsError, match="row 2, column 3: 'noun' is not a number"):
        acs.table_from_text(text, columns=["word", "id", "tag"])
    with pytest.raises(acs.AcsError, match="no columns headed 'lemma'"):
        acs.table_from_text(text, columns=["lemma", "tag"])


def test_ticks_and_truth_values_are_binary():
    assert acs.table_from_text(",p,q,r,s\na,TRUE,no,x,-\n").values.toarray().tolist() == [[1, 0, 1, 0]]


def test_numbered_names_are_long_by_their_header_or_by_request():
    rows = "1,7,2\n1,8,1\n2,7,1\n"
    expected = {("1", "7"): 2, ("1", "8"): 1, ("2", "7"): 1}
    assert cells(acs.table_from_text("doc,term,count\n" + rows)) == expected
    assert cells(acs.table_from_text(rows, "long")) == expected
    with pytest.raises(acs.AcsError, match="--layout long"):
        acs.table_from_text(rows)


def test_a_word_that_only_looks_like_a_total_stays():
    assert acs.table_from_text("w,p,q,r\na,1,0,0\nb,0,1,0\ntotal,0,1,1\n").objects == ("a", "b", "total")


def test_a_number_that_reads_two_ways_needs_its_decimal_mark():
    text = "w;p;q;r\na;1;1,234;0\n"
    with pytest.raises(acs.AcsError, match=r"row 2, column 3: '1,234' can be read in two ways"):
        acs.table_from_text(text)
    with pytest.raises(acs.AcsError, match=r"'1\.234' can be read in two ways"):
        acs.table_from_text(text.replace(",", ".").replace(";", "\t"))
    assert [acs.table_from_text(text, decimal=mark).values[0, 1] for mark in ",."] == [1.234, 1234]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("w,p,q,r\na,1,0,1\nb,1,0\n", "row 3, column 4: the row stops short"),
        ("w,p,q\na,1,0\n\nb,1,0,1\n", "row 4, column 4: this column has no heading"),
        ("w,p,q\na,1,0\nb,many,0\n", "row 3, column 2: 'many' is not a number"),
        ("w,p,q\na,1,-2\n", "row 2, column 3: '-2' is not a number from 0"),
        ("w,p,q\na,1,nan\nb,1,1e999\n", "row 2, column 3: 'nan'"),
        ("w,p,n\na,tall,1\na,big,lots\n", "row 3, column 3: 'lots'"),
        ("w,p,n\na,tall,1\na,big,\n", "row 3, column 3: the count is missing"),
        ("w,p,p,q\na,1,0,1\n", "row 1, column 3: 'p' is named twice"),
        ("w,p,q,r\n,1,0,1\n", "row 2, column 1: a name is missing"),
        ('w,p,q\n"a,1,0\nb,1,0\n', "row 2 has a stray quotation mark"),
        ('w,t,n\n",p,5\nowl,n,3\n",q,1\n', "row 2 has a stray quotation mark"),
        ("w,p,q,r\n", "no rows"),
        ("\n,,\n", "empty"),
        ("one\ntwo\n", "one column"),
    ],
)
def test_a_faulty_table_is_refused_with_its_row_and_column(text, message):
    with pytest.raises(acs.AcsError, match=message):
        acs.table_from_text(text)


def test_an_encoding_is_named_unless_the_file_has_its_mark(tmp_path):
    (tmp_path / "t.csv").write_bytes(CLEAN.encode("utf-16"))
    assert cells(acs.read_table(tmp_path / "t.csv")) == CELLS
    (tmp_path / "t.csv").write_bytes(CLEAN.replace("run", "don’t").encode("cp1252"))
    with pytest.raises(acs.AcsError, match="--encoding"):
        acs.read_table(tmp_path / "t.csv")
    assert acs.read_table(tmp_path / "t.csv", encoding="latin-1").objects == ("fish", "don’t", "rosé")


@pytest.mark.parametrize(
    ("text", "objects", "properties"),
    [
        ('word\ttag\tcount\n"\tp\t5\nowl\tn\t3\n"\tq\t1\nrun\tv\t1\n', '" owl run', "p n q v"),
        ('word\ttag\tcount\n""""\tp\t5\nowl\tn\t3\n', '" owl', "p n"),
        ("word,tag\nowl,n\ncat,n\nrun,v\n", "owl cat run", "n v"),
        ("word,tag\nword,n\nrun,v\n", "word run", "n v"),
        ("Animal,Food\ncow,grass\nowl,mice\n", "cow owl", "grass mice"),
        ("owl,mice\ncow,grass\ncat,mice\n", "owl cow cat", "mice grass"),
        ("a\tb\nowl\t1\t0\nrun\t0\t1\n", "owl run", "a b"),
        ("land,1990,2000,2010\nPeru,1,0,1\n", "Peru", "1990 2000 2010"),
    ],
)
def test_no_row_is_lost_and_no_header_is_kept(text, objects, properties):
    table = acs.table_from_text(text)
    assert (table.objects, table.properties) == (tuple(objects.split()), tuple(properties.split()))


@pytest.mark.parametrize(
    ("text", "asked", "answer", "objects"),
    [
        ("cow,grass\nowl,mice\ncat,mice\n", "--no-header", {"header": False}, 3),
        ("beast,food\nowl,mice\ncat,mice\n", "--header", {"header": True}, 2),
        ("owl,3,0,1\ncat,1,0,2\n", "--no-header", {"header": False}, 2),
        ("user,item,count\n1,101,3\n2,101,4\n3,103,1\n", "--layout long", {"layout": "long"}, 3),
        ("user,item,clicks\nann,101,3\nbob,101,4\n", "--layout long", {"layout": "long"}, 2),
        ("beast,legs,weight\nowl,2,3\ncat,4,4\n", "--layout wide", {"layout": "wide"}, 2),
    ],
)
def test_a_doubt_is_put_to_the_user(text, asked, answer, objects):
    with pytest.raises(acs.AcsError, match=asked):
        acs.table_from_text(text)
    assert len(acs.table_from_text(text, **answer).objects) == objects


PIECES = [*',,,;\t\n\n\r" 011.-e%', "a", "b", "total", "count", "sep=", "\ufeff", "1e100", "²", "٣"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_classified_or_refused(text):
    with contextlib.suppress(acs.AcsError):
        table = acs.table_from_text(text)
        assert table.values.shape == (len(table.objects), len(table.properties))
        acs.classify(table)
