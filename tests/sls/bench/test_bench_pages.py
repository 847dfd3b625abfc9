import shlex
from pathlib import Path

from tests.docs.pages import DOCS, blocks


def test_the_examples_are_true(sls):
    page = DOCS / "bench.md"
    Path("owls.lark").write_text(blocks(DOCS / "parsing.md", "lark")[0])
    Path("text.tok").write_text(blocks(DOCS / "parsing.md", "tok")[0])
    Path("owls.suite").write_text(*blocks(page, "suite"))
    for block in blocks(page, "console"):
        for command, _, output in (part.partition("\n") for part in block.split("$ sls ")[1:]):
            assert sls(*shlex.split(command))[:2] == (0, output)
    for line in "".join(blocks(page, "sh")).splitlines():
        assert sls(*shlex.split(line)[1:]).status == 0
    exec(*blocks(page, "python"), {})
