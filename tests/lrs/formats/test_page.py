"""The examples in docs/formats.md."""

import re
from pathlib import Path

import pytest

from lrs import tokenize

PAGE = (Path(__file__).resolve().parents[3] / "docs" / "formats.md").read_text("utf-8")


@pytest.mark.parametrize("example", re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL))
def test_the_commands_print_what_the_page_shows(sls, example):
    for name, text in re.findall(r"`(\S+)`:\n\n```(?:lark|fcfg)\n(.*?)```", PAGE, re.DOTALL):
        Path(name).write_text(text, "utf-8")
    for step in example.split("$ ")[1:]:
        command, expected = step.split("\n", 1)
        program, *arguments = command.split()
        assert (sls(*arguments).out if program == "sls" else Path(*arguments).read_text("utf-8")) == expected


def test_the_python_example_runs():
    [program] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(program, {})


def test_prose_is_cut_as_the_page_shows():
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \|$", PAGE.split("| Prose | Tokens |")[1], re.MULTILINE)
    assert rows
    assert [" ".join(tokenize(prose)) for prose, _ in rows] == [tokens for _, tokens in rows]
