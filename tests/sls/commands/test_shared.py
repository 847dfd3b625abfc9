"""What all commands have in common: their inputs, their output files, and what they print."""

from pathlib import Path

import pytest

from sls.bench.bundled import BUNDLED
from tests.planted_text import as_lines, planted


@pytest.fixture
def words(sls):
    Path("text.tok").write_text(as_lines(planted()))
    return lambda *options: sls("words", "--text", "text.tok", "--bits", 1, *options)


def test_not_even_force_writes_a_result_over_the_store(sls, words):
    words()
    outcome = words("--out", "./ims.sqlite", "--force")
    assert (outcome.status, outcome.err) == (2, "sls: ims.sqlite is the store; name another file\n")
    assert sls("sql", "SELECT COUNT(*) AS runs FROM runs", "--json").records == [{"runs": 1}]


def test_a_report_that_is_refused_leaves_no_other_file(words):
    Path("mine").mkdir()
    Path("mine/report.md").write_text("my notes")
    assert words("--out", "paths", "--report", "mine").status == 2
    assert sorted(path.name for path in Path().rglob("*")) == ["mine", "report.md", "text.tok"]


def test_a_format_holds_for_a_bundled_file_that_the_user_names(sls):
    outcome = sls("words", "--text", BUNDLED / "sample.txt", "--format", "tagged")
    assert outcome.status == 2
    assert "expected word/TAG" in outcome.err


def test_json_passes_no_control_character_to_the_terminal(sls):
    Path("g.cfg").write_text("S -> 'a\x9b31m\x7f'", "utf-8")
    outcome = sls("generate", "--grammar", "g.cfg", "-n", 1, "--json")
    assert outcome.out.strip().isprintable()
    assert outcome.records[0]["tokens"] == ["a\x9b31m\x7f"]


def test_a_drawing_that_cannot_be_written_is_refused_before_the_parsing(sls):
    assert sls("parse", "--grammar", "english.lark", "--svg", "no/a.svg") == (
        2,
        "",
        "sls: no/a.svg: no such folder\n",
    )
