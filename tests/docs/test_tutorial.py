"""docs/tutorial.md, from top to bottom. With SLS_REWRITE_TUTORIAL=1, the page takes the new output."""

import io
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from lrs import read_grammar, read_sentences
from sls.bench.bundled import BUNDLED
from tests.docs.pages import DOCS

PAGE = DOCS / "tutorial.md"


@pytest.fixture
def shell(sls, monkeypatch):
    """Runs one line of the page in a copy of the tutorial's folder, and gives what it prints."""
    shutil.copytree(BUNDLED / "tutorial", ".", dirs_exist_ok=True)
    shutil.copy(BUNDLED / "sample.txt", ".")

    def printed(line):
        match shlex.split(line):
            case ["cat", name]:
                return Path(name).read_text("utf-8")
            case ["head", "-n", count, name]:
                return "".join(Path(name).read_text("utf-8").splitlines(keepends=True)[: int(count)])
            case ["echo", text, "|", *command]:
                monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
                return printed(shlex.join(command))
            case ["sls", *arguments]:
                outcome = sls(*arguments)
                assert outcome.status == 0, outcome.err
                return outcome.out
        raise AssertionError(f"cannot run {line}")

    return printed


def test_the_commands_print_what_the_page_shows(shell):
    def replayed(block):
        if block[1] == "sh":
            for line in block[2].splitlines():
                shell(line)
            return block[0]
        lines = re.findall(r"^\$ (.*)$", block[2], re.MULTILINE)
        return "```console\n" + "".join(f"$ {line}\n{shell(line).rstrip()}\n" for line in lines) + "```"

    fresh = re.sub(r"```(console|sh)\n(.*?)```", replayed, PAGE.read_text("utf-8"), flags=re.DOTALL)
    if os.environ.get("SLS_REWRITE_TUTORIAL"):
        PAGE.write_text(fresh, "utf-8")
    assert PAGE.read_text("utf-8") == fresh
    assert "article" in read_grammar("better.lark").class_index
    assert "add the rule" in Path("report/report.html").read_text("utf-8")


def test_the_loop_mends_the_three_faults_that_the_page_names(shell):
    shell("sls cycle --grammar rough.lark --text notes.txt --dev later.txt --out better.lark")
    rules = read_grammar("better.lark").rules_of
    words = {frozenset(getattr(rule.right[0], "text", "") for rule in own) for own in rules.values()}
    assert "article" not in rules
    assert ("vp", "pp") in [rule.right for rule in rules["vp"]]
    assert {"sleeps", "waits", "sits", "runs"} in words
    assert {"sees", "hears", "chases", "finds"} in words
    assert any("badger" in own for own in words)
    assert [len(list(read_sentences(name))) for name in ("notes.txt", "later.txt")] == [126, 20]
