"""What scripts rely on, across commands."""

import subprocess
import sys
from pathlib import Path

import click
import pytest

import sls as library
from sls.cli import COMMANDS, cli

GRAMMAR = 'start: drink "noir"\ndrink: "café" | "thé"\n'
TEXT = "café noir\nthé noir\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_machine_output_and_a_library_call(name):
    options = [one for one in cli.get_command(None, name).params if isinstance(one, click.Option)]
    assert any("--json" in option.opts for option in options)
    assert callable(getattr(library, name))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le"])
def test_what_was_learned_from_a_text_in_another_encoding_can_be_used_with_it(sls, encoding):
    Path("g.lark").write_text(GRAMMAR, encoding)
    Path("t.tok").write_text(TEXT, encoding)
    Path("t.tagged").write_text("café/N noir/A\n", encoding)
    text = ["--text", "t.tok", "--encoding", encoding]
    assert sls("cycle", "--grammar", "g.lark", "--cycles", 0, *text).status == 0
    records = sls("parse", "--grammar", "g.run1.lark", "--no-guess", "--json", *text).records
    assert [record["parses"] for record in records] == [1, 1]
    sls("words", "--bits", 1, "--out", "paths", *text)
    [scores] = sls("evaluate", "--classes", "paths", "--text", "t.tagged", "--json", *text[2:]).records
    assert scores["coverage"] == 1


def test_an_ascii_grammar_goes_with_a_utf_16_text(sls):
    Path("g.lark").write_text('start: "a"\n')
    Path("t.tok").write_text("a\n", "utf-16")
    assert sls("parse", "--grammar", "g.lark", "--text", "t.tok", "--encoding", "utf-16").out == "(start a)\n"


def test_convert_says_in_json_what_it_wrote(sls):
    Path("g.lark").write_text(GRAMMAR, "utf-8")
    assert sls("convert", "g.lark", "g.pcfg", "--json").records == [
        {"out": "g.pcfg", "format": "pcfg", "notices": []}
    ]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("parse --grammar g.lark --text - <&-", 2, "sls: <stdin>: the text is empty\n"),
        ("generate --grammar g.lark -n 1000000 | head -n 1", 1, ""),
    ],
)
def test_a_closed_stream_gives_no_traceback(sls, line, status, message):
    Path("g.lark").write_text(GRAMMAR, "utf-8")
    shell = ["bash", "-o", "pipefail", "-c", f'"$0" -m sls {line}', sys.executable]
    done = subprocess.run(shell, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (status, message)


def test_an_empty_query_is_a_mistake(sls):
    assert sls("sql", " ") == (2, "", "sls: the query is empty\n")


def test_a_first_run_that_cannot_begin_makes_no_store(sls):
    Path("g.lark").write_text(GRAMMAR, "utf-8")
    Path("t.tok").write_text(TEXT, "utf-8")
    assert sls("cycle", "--grammar", "g.lark", "--text", "t.tok", "--protect", "tea").status == 2
    assert not Path("ims.sqlite").exists()


@pytest.mark.parametrize(
    "line",
    [
        "evaluate --parses p --text t --beam 3",
        "evaluate --morphs p --text t --longest 3",
        "parse --grammar g --json --draw",
        "generate --semantics s --invent",
        "translate --from en --to de owls --format tok",
        "experiment --layout long",
        "experiment --table t --start s",
        "semes --trees t --start s",
        "cycle --trees t --classes tags",
        "cycle --trees t --scheduler nowhere",
        "words --text t --control 1994 --effort 3",
        "syntagma --text t --log-level 2",
        "log --all --run 1",
        "veto --lift",
    ],
)
def test_an_option_that_would_be_ignored_is_refused(sls, line):
    outcome = sls(*line.split())
    last = [word for word in line.split() if word.startswith("--")][-1]
    assert outcome.status == 2 and outcome.err.startswith(f"sls: {last} has no effect")
