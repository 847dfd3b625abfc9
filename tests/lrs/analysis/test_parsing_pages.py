import doctest
import io
import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def example_files(sls):
    Path("owls.lark").write_text(*blocks("parsing.md", "lark"))
    Path("text.tok").write_text(*blocks("parsing.md", "tok"))


@pytest.mark.parametrize("example", blocks("parsing.md", "console"))
def test_the_commands_print_what_the_page_shows(sls, monkeypatch, example):
    command, expected = example.split("\n", 1)
    words = shlex.split(command)
    if words[1] == "echo":
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(words[2].encode())))
    assert sls(*words[words.index("sls") + 1 :]).out.rstrip() == expected.rstrip()


def test_the_library_gives_what_the_page_shows():
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert attempted > failed == 0
