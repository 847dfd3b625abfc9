from pathlib import Path

import pytest

import sls as library
from lrs import grammar_from_text
from sls.suites.reading import items_of

GRAMMAR = """\
s: np vp
vp: v np | vp pp | v to v
pp: p np
np: "owls" | "mice" | "barns" | ":)" | "(" np ")"
v: "hunt" | "want"
p: "in" | "to"
to: "to"
"""
RULES = grammar_from_text(GRAMMAR, "lark")
SUITE = """\
# Owls
owls hunt mice

*owls mice
* owls hunt
owls hunt mice in barns
owls hunt (np mice in barns)
"""


@pytest.fixture
def files(sls):
    Path("old.lark").write_text(GRAMMAR)
    Path("new.lark").write_text(
        GRAMMAR.replace("| vp pp", "| vp pp | v").replace('np: "', 'np: np pp // [0.5]\n | "')
    )
    Path("suite.tok").write_text(SUITE)


def test_records(sls, files):
    records = sls("test", "suite.tok", "--grammar", "old.lark", "--json").records
    assert records[1] == {
        "line": 4,
        "tokens": ["owls", "mice"],
        "grammatical": False,
        "parses": 0,
        "passed": True,
    }
    assert [record["passed"] for record in records] == [True, True, True, True, False]


def test_what_changed_against_a_file_or_a_version(sls, files):
    Path("text.tok").write_text("owls hunt mice\n")
    sls("cycle", "--grammar", "old.lark", "--text", "text.tok", "--cycles", 0)
    for old in ("old.lark", 1):
        outcome = sls("test", "suite.tok", "--grammar", "new.lark", "--against", old)
        assert [line for line in outcome.out.splitlines() if line[0] != " "] == [
            "suite.tok:5: lost: * owls hunt",
            "suite.tok:6: more ambiguous, 1 => 2: owls hunt mice in barns",
            "suite.tok:7: gained: owls hunt mice in barns",
            "Passed 4 of 5; 1 gained, 1 lost, 1 more ambiguous, 0 less ambiguous.",
        ]
    record = sls("test", "suite.tok", "--grammar", "new.lark", "--against", 1, "--json").records[2]
    assert (record["passed_before"], record["parses_before"], record["parses"]) == (True, 0, 1)
    assert "no version 9" in sls("test", "suite.tok", "--grammar", "new.lark", "--against", 9).err


def test_only_strict_fails_and_no_store_is_made(sls, files):
    assert sls("test", "suite.tok", "--grammar", "old.lark").status == 0
    outcome = sls("test", "suite.tok", "--grammar", "old.lark", "--strict")
    assert (outcome.status, outcome.err) == (2, "sls: suite.tok:7: 1 of 5 items failed\n")
    assert not Path("ims.sqlite").exists()


def test_a_suite_as_windows_saves_it(sls, files):
    Path("saved.txt").write_text(SUITE, "utf-8-sig", newline="\r\n")
    plain, saved = (
        sls("test", name, "--grammar", "old.lark", "--json") for name in ("suite.tok", "saved.txt")
    )
    assert plain == saved


@pytest.mark.parametrize(
    ("line", "words", "brackets"),
    [
        ("(s (np owls) hunt mice)", "owls hunt mice", [("np", 0, 1), ("s", 0, 3)]),
        ("(NP owls) (ZP hunt mice )", "owls hunt mice", [("np", 0, 1), ("?", 1, 3)]),
        ("owls [want [to hunt]]", "owls want to hunt", [("?", 2, 4), ("?", 1, 4)]),
        ("[np owls] [ hunt voles ]", "owls hunt voles", [("np", 0, 1), ("?", 1, 3)]),
        ("(owls) (hunt mice) (to to)", "owls hunt mice to", [("?", 0, 1), ("?", 1, 3), ("to", 3, 4)]),
        ("( owls ) hunt :) # -RRB-", "( owls ) hunt :) # )", []),
        ("(np ( owls ) ) hunt", "( owls ) hunt", [("np", 0, 3)]),
    ],
)
def test_brackets_and_labels_are_told_from_words(line, words, brackets):
    [item] = items_of([(1, line)], RULES)
    assert (" ".join(item.tokens), list(item.brackets)) == (words, brackets)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("owls\n(np owls", "bad:2: a bracket is not closed"),
        ("[owls hunt)", "bad:1: hunt) closes no bracket"),
        ("owls (np )", "holds no word"),
        ("*", "bad:1: the item has no word"),
        ("# nothing", "bad has no item"),
    ],
)
def test_mistakes_are_named(sls, files, text, cause):
    Path("bad").write_text(text)
    outcome = sls("test", "bad", "--grammar", "old.lark")
    assert outcome.status == 2 and cause in outcome.err


def test_a_starred_reading_and_an_item_that_is_too_long():
    suite = ["* owls hunt [mice in barns]", "* owls [hunt mice] in barns", "* " + "owls " * 300]
    assert [verdict.passed for verdict in library.test(RULES, suite)] == [True, False, False]
    with pytest.raises(library.SlsError, match="a suite is"):
        library.test(RULES, Path("suite.tok"))


@pytest.mark.parametrize(
    "rules",
    [
        's: det noun\ndet: "a" | "the" | "no"\nnoun: "owl"\n',
        's: x y\nx: "a" | "the"\ny: "owl" | W\nW.-1: /w.*/\n',
        's: x y\nx: "a" | "the"\ny: ' + " | ".join(f'"owl{"s" * n}"' for n in range(8)),
    ],
)
def test_no_word_is_guessed_into_a_closed_class(rules):
    assert all(
        verdict.passed for verdict in library.test(grammar_from_text(rules, "lark"), ["a vole", "* zork owl"])
    )
