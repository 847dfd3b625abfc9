import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

OWLS = """
s -> np vp [1]
vp -> v np [.6] | vp pp [.4]
pp -> p np [1]
np -> np pp [.2] | 'owls' [.3] | 'mice' [.3] | 'barns' [.2]
v -> 'hunt' [1]
p -> 'in' [1]
"""
ARGUMENTS = ("parse", "--grammar", "owls.pcfg", "--text")


@pytest.fixture
def parse(sls):
    Path("owls.pcfg").write_text(OWLS)

    def call(text, *options):
        Path("text.tok").write_text(text)
        return sls(*ARGUMENTS, "text.tok", *options)

    return call


def test_each_record_has_its_line(parse):
    unparsed, guessed = parse("\nowls mice\n\n\nowls hunt voles\n", "--json").records
    assert unparsed == {
        "line": 2,
        "tokens": ["owls", "mice"],
        "skipped": None,
        "log2_prob": None,
        "parses": 0,
        "trees": [],
        "fragments": ["(np owls)", "(np mice)"],
        "guessed": [],
        "pruned": False,
    }
    assert (guessed["line"], guessed["parses"], guessed["guessed"]) == (5, 1, ["voles"])
    assert guessed["trees"] == [
        {"tree": "(s (np owls) (vp (v hunt) (np voles)))", "log2_prob": guessed["log2_prob"]}
    ]


def test_trees_alone_take_one_line_each(parse):
    status, out, err = parse("owls mice\nowls hunt voles\nowls in barns hunt mice\n", "--longest", 4)
    assert status == 0
    assert out.splitlines() == [
        "(NO-PARSE (np owls) (np mice))",
        "(s (np owls) (vp (v hunt) (np voles)))",
        "(SKIPPED owls in barns hunt mice)",
    ]
    assert all(cause in err for cause in ("line 3", "voles", "1 of 3"))


def test_the_best_few_with_their_lines(parse):
    lines = parse("\nowls hunt mice in barns\n", "--best", 5, "--numbered").out.split("\n")
    assert [line.split("\t")[:2] for line in lines] == [["2", "-7.854753"], ["2", "-8.854753"], [""], [""]]


def test_settings_come_from_a_file_and_options_win(parse):
    Path("settings.yaml").write_text("parse:\n  best: 2\n  guess: no\n")
    text = "owls hunt mice in barns in barns\nowls hunt voles"
    assert [len(r["trees"]) for r in parse(text, "--json", "--config", "settings.yaml").records] == [2, 0]
    assert len(parse(text, "--json", "--config", "settings.yaml", "--best", 3).records[0]["trees"]) == 3


def test_no_guess(parse):
    (record,) = parse("owls hunt voles", "--json", "--no-guess").records
    assert (record["parses"], record["guessed"], record["fragments"][-1]) == (0, [], "(? voles)")


def test_infinitely_many_parses(sls):
    Path("cycle.pcfg").write_text("s -> b [.5] | 'x' [.5]\nb -> s [.4] | 'y' [.6]")
    Path("text.tok").write_text("x")
    assert (
        sls("parse", "--grammar", "cycle.pcfg", "--text", "text.tok", "--json").records[0]["parses"] == "inf"
    )


def test_prose_begins_with_a_capital(parse, sls):
    Path("text.txt").write_text("Owls hunt mice")
    assert sls(*ARGUMENTS, "text.txt").out == "(s (np Owls) (vp (v hunt) (np mice)))\n"


def test_drawings_replace_no_file_unasked(parse):
    assert "┌" in parse("owls hunt mice", "--draw", "--svg", "trees.svg").out
    assert parse("owls hunt barns", "--svg", "trees.svg").status == 2
    assert ">mice<" in Path("trees.svg").read_text()
    assert parse("owls hunt barns", "--svg", "trees.svg", "--force").status == 0


def test_stdin_is_answered_line_by_line(parse):
    command = [sys.executable, "-m", "sls", *ARGUMENTS, "-", "--format", "tok", "--json"]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=buffered
    ) as process:
        for line, text in enumerate(["owls hunt mice", "mice hunt owls"], 1):
            print(text, file=process.stdin, flush=True)
            record = json.loads(process.stdout.readline())
            assert (record["line"], record["tokens"]) == (line, text.split())


def test_output_does_not_depend_on_the_workers(parse):
    text = "".join(f"owls hunt {'mice in ' * (n % 9)}word{n}\n" for n in range(300))
    assert parse(text, "--json", "--best", 2, "--workers", 1) == parse(
        text, "--json", "--best", 2, "--workers", 3
    )


def test_posteriors_and_choices(sls):
    Path("g.lark").write_text('s: x "c" // [0.4]\n | "a" y | "a" z\nx: "a" "b"\ny: "b" "c"\nz: "b" "c"\n')
    Path("t.mrg").write_text("(S a (Y b c))\n")
    given = "--grammar", "g.lark", "--text", "t.mrg", "--json"
    assert [
        sls("evaluate", *given, *more).records[0]["unlabelled_f1"] for more in ([], ["--posteriors"])
    ] == [0, 100]
    [record] = sls("parse", *given, "--posteriors", "--why").records
    assert record["trees"][0]["tree"] == "(s a (y b c))"
    choice = {
        "label": "x",
        "start": 0,
        "end": 2,
        "words": ["a", "b"],
        "probability": pytest.approx(0.4),
        "in_best": True,
    }
    assert record["choices"] == [choice]
