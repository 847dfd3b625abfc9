"""`propose`, `accept`, `cycle --review`, and vetoes as patterns."""

import io
from itertools import islice, product
from pathlib import Path

import pytest

import sls as library
from lrs import Parser, grammar_from_text, read_grammar
from tests.sls.runs.owls import GRAMMAR, ROUGH, text

KEY = "add np -> np pp"


@pytest.fixture
def offered(sls):
    Path("g.lark").write_text(ROUGH)
    Path("t.tok").write_text(text())
    return sls("propose", "--grammar", "g.lark", "--text", "t.tok", "--json").records


def rules(path):
    return {(rule.left, rule.right) for rule in read_grammar(path).rules}


def test_a_gap_is_offered_with_its_rivals_and_nothing_is_changed(sls, offered):
    rivals = {each["key"]: each for each in offered[0]["alternatives"]}
    gains = [each["gain"] for each in rivals.values()]
    assert 1 < len(rivals) <= 5 and gains == sorted(gains, reverse=True)
    assert rivals[KEY]["before"].startswith("(NO-PARSE") and "(np (np" in rivals[KEY]["after"]
    assert offered[0]["sentences"] > 50
    assert sorted(path.name for path in Path().glob("*.lark")) == ["g.lark"]
    assert sls("sql", f"SELECT kept FROM requests WHERE key = '{KEY}'", "--json").records == [{"kept": 0}]
    assert f". {KEY}" in sls("propose", "--resume").out
    assert sls("log").status == sls("report").status == 0


def test_an_accepted_rule_is_a_version_that_can_be_undone_and_gone_on_from(sls, offered):
    assert sls("accept", KEY, 'add n -> "voles"', "--json").records == [
        {"run": 1, "version": 2, "keys": [KEY, 'add n -> "voles"'], "out": "g.run1.lark"}
    ]
    assert len(rules("g.run1.lark") - rules("g.lark")) == 2
    assert KEY not in sls("propose", "--resume").out
    assert sls("cycle", "--resume", "--out", "on.lark").status == 0
    assert rules("g.run1.lark") <= rules("on.lark")
    sls("undo", 1, "--out", "back.lark")
    assert Path("back.lark").read_text() == ROUGH
    assert sls("accept", 1).status == 0


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ([KEY, "merge n v"], "has not offered `merge n v`"),
        (["add np -> nq pp"], "no class nq"),
        (["add np -> n"], "has that rule"),
        (["add vp -> v"], "is vetoed"),
        ([999], "no request 999"),
    ],
)
def test_a_mistake_accepts_nothing(sls, offered, keys, cause):
    sls("veto", "add vp -> *")
    outcome = sls("accept", *keys)
    assert outcome.status == 2 and cause in outcome.err
    assert len(sls("log", "--json").records) == 1


def test_a_pattern_vetoes_every_key_that_it_matches(sls, offered):
    assert sls("veto", "add np -> *")[::2] == (0, "")
    assert "add np ->" not in sls("propose", "--resume").out


@pytest.mark.parametrize(
    "veto", ["add nq -> *", "ad np -> *", "add np", "add * -> np qq", "merge n w", "np -> np pp"]
)
def test_a_veto_that_can_match_nothing_is_an_error(sls, offered, veto):
    for outcome in sls("veto", veto), sls("cycle", "--grammar", "g.lark", "--text", "t.tok", "--veto", veto):
        assert outcome.status == 2 and "can match nothing" in outcome.err


@pytest.mark.parametrize(
    "veto", ["*", "* np *", 'add n -> "a b"', "list *", "split np at *", "merge n v", "add *"]
)
def test_one_that_could_match_is_not(sls, offered, veto):
    assert sls("veto", veto).status == 0


@pytest.mark.parametrize(
    ("answers", "added", "vetoed"), [("x\n{}\n", True, False), ("v\nq\n", False, True), ("q\n", False, False)]
)
def test_review_at_a_terminal(sls, offered, monkeypatch, answers, added, vetoed):
    number = 1 + [each["key"] for each in offered[0]["alternatives"]].index(KEY)
    keyboard = io.StringIO(answers.format(number) + "q\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    outcome = sls("cycle", "--grammar", "g.lark", "--text", "t.tok", "--review", "--out", "out.lark")
    assert outcome.status == 0 and f". {KEY}" in outcome.err and "before: (NO-PARSE" in outcome.err
    assert (("np", ("np", "pp")) in rules("out.lark")) == added
    assert (KEY in sls("veto").out) == vetoed


def test_the_library_needs_no_store():
    found = library.propose(grammar_from_text(ROUGH, "lark"), text().splitlines(), top=1)
    [gap] = found.gaps
    assert KEY in [each.key for each in gap.alternatives]


def test_a_gap_that_few_sentences_show_is_offered_though_a_cycle_would_leave_it():
    given = grammar_from_text(GRAMMAR, "lark")
    few = product(["owls"], ["in", "near"], ["owls", "mice", "barns"], ["hunt", "see"])
    sentences = [*map(str.split, text().splitlines()), *islice(few, 7)]
    assert library.propose(given, sentences).gaps
    assert not Parser(library.cycle(given, sentences).grammar).parse("owls hunt").trees
