"""The examples on the pages that have no test of their own."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from sls.bench.bundled import BUNDLED
from sls.cli import COMMANDS, cli
from sls.settings.reading import read_settings
from tests.docs.pages import DOCS, PAGES, ROOT, blocks, name_of

RUN_HERE = [ROOT / "README.md", *(DOCS / f"{n}.md" for n in ("english", "loop", "translation"))]


def commands(page):
    """The arguments of each `sls` command in a fenced block."""
    text = "".join(blocks(page, "(?:sh|console)")).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ )?(?:echo .*\| )?sls (.*?)(?: > \S+)?$", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


@pytest.mark.parametrize("page", RUN_HERE, ids=name_of)
def test_the_examples_run(sls, page):
    if page.name == "README.md":
        for name, ours in {
            "mine.lark": "rough.lark",
            "corpus.txt": "notes.txt",
            "new.txt": "later.txt",
        }.items():
            shutil.copy(BUNDLED / "tutorial" / ours, name)
        Path("treebank.mrg").write_text("(S (NP (DT the) (NN owl)) (VP (VBZ sleeps)))\n" * 3)
    assert commands(page) or blocks(page, "python")
    for arguments in commands(page):
        outcome = sls(*arguments)
        assert outcome.status == 0, outcome.err
    for code in blocks(page, "python"):
        exec(code, {})
    for settings in blocks(page, "yaml"):
        Path("settings.yaml").write_text(settings)
        read_settings("settings.yaml")


def test_no_page_has_python_that_no_test_runs():
    others = [path for path in (ROOT / "tests").rglob("test_*.py") if path.parent != Path(__file__).parent]
    runners = "".join(
        text for path in others if re.search(r"exec\(|doctest", text := path.read_text("utf-8"))
    )
    with_python = [page for page in PAGES if blocks(page, "py(?:thon|con)") and page not in RUN_HERE]
    assert [page.name for page in with_python if f'"{page.name}"' not in runners] == []


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_every_command_that_a_page_shows_is_spelled_rightly(page):
    for name, *arguments in commands(page):
        assert name in COMMANDS
        cli.get_command(None, name).make_context(name, arguments)
