from pathlib import Path

import lark
import pytest

from lrs import Parser
from lrs.formats import read_grammar
from sls.words.files import read_classes
from tests.planted_text import CLASS_OF, partition, planted

DEFAULTS = "5.0\n2\n4\n20.0\n2.0\n1.0\n5.0\n0.02\n"


@pytest.fixture
def run(sls):
    Path("text.txt").write_text("".join(" ".join(words).capitalize() + ".\n" for words in planted(2000)))
    return lambda *options: sls("syntagma", "--text", "text.txt", *options)


def test_classes_and_structures_export_as_a_grammar(run, sls):
    Path("Classnames.txt").write_bytes(b"\xef\xbb\xbfDet\r\n\r\nNoun\r\n")
    outcome = run("--set", "1=2", "--set", "shared=3", "--runs", 1, "--out", "g.lark", "--classes", "c.tsv")
    assert "Using Classnames.txt" in outcome.err
    assert "(Det+Noun)" in outcome.out
    assert partition(read_classes("c.tsv")) == partition(CLASS_OF)
    lark.Lark(Path("g.lark").read_text())
    (structure,) = Parser(read_grammar("g.lark"), guess=False).parse(["The", "owl"]).tree.children
    assert [child.label for child in structure.children] == ["Det", "Noun"]
    assert sls("sql", "select * from clumps where name = 'Det'", "--json").records


def test_parameters_come_from_the_file_and_change_between_phases(run):
    Path("Parameters.txt").write_text(
        "# mine\r\n2,5\r\nParameter 2 = 3\r\n3\r\n\r\n20%\r\n2\r\n1\r\n5 // share\r\n4%\r\n"
    )
    phases = run("--set", "2:7=50", "--set", "occurrences=4", "--json").records
    assert list(phases[0]["parameters"].values()) == [2.5, 4, 3, 20, 2, 1, 5, 0.04, 1, 1]
    assert [phase["parameters"]["structure_share"] for phase in phases] == [5, 5, 50, 50]


def test_the_log_follows_its_level_phase_by_phase(run):
    shown = run("--runs", 2, "--log-level", 0, "--set", "2:log-level=0", "--log", "log.txt").err
    log = Path("log.txt").read_text()
    assert [title in log for title in ("Phase 1", "run 1", "run 2")] == [False, True, False]
    assert shown.count("\n") == 3


def test_case_and_punctuation_are_settings(run):
    assert "of 23 types in 2,000 sentences" in run("--display-level", 2).err
    assert "of 27 types" in run("--display-level", 2, "--keep-case").err
    assert "of 31 types in 1 sentences" in run("--display-level", 2, "--sentence-ends", "!").err


@pytest.mark.parametrize(
    ("parameters", "options", "cause"),
    [
        (DEFAULTS[4:] + "\n", (), "expected 8 parameters"),
        (DEFAULTS + "9\n", (), "expected 8 parameters"),
        (DEFAULTS.replace("4", "four"), (), "Parameters.txt:3: Parameter 3 is 'four'"),
        (DEFAULTS.replace("0.02", "2"), (), "Parameters.txt:8: Parameter 8"),
        (DEFAULTS, ("--set", "9=1"), "unknown setting"),
        (DEFAULTS, ("--set", "overlap"), "expected [RUN:]PARAMETER=VALUE"),
        (DEFAULTS, ("--set", "4:1=2"), "runs 3 times"),
        (DEFAULTS, ("--set", "3=99", "--out", "g.lark"), "no class was found"),
    ],
)
def test_a_mistake_is_named(run, parameters, options, cause):
    Path("Parameters.txt").write_text(parameters)
    outcome = run(*options)
    assert (outcome.status, Path("ims.sqlite").exists()) == (2, False)
    assert cause in outcome.err.splitlines()[-1]


def test_phase_one_classifies_a_quarter_of_a_novel(sls, corpora):
    (phase,) = sls("syntagma", "--text", corpora / "novel/persuasion.txt", "--runs", 0, "--json").records
    assert phase["share"] > 25
    assert any({"she", "he", "they"} <= set(found["words"]) for found in phase["classes"])
