import re
import shlex
from pathlib import Path

import pytest

from lrs.trees.brackets import to_brackets
from sls.settings.reading import read_settings
from sls.settings.trees import TreesSettings
from tests.treebanks import planted_treebank

DOCS = Path(__file__).resolve().parents[4] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["treebanks.md", "evaluation.md"])
def test_the_examples_run(sls, page):
    for name, size in (("train.mrg", 200), ("gold.mrg", 10)):
        Path(name).write_text("\n".join(to_brackets(s.tree) for s in planted_treebank(size, seed=size)))
    for line in "".join(blocks(page, "sh")).splitlines():
        command, _, target = line.partition(" > ")
        outcome = sls(*shlex.split(command)[1:])
        assert outcome.status == 0 and outcome.out, line
        if target:
            Path(target).write_text(outcome.out)
    for code in blocks(page, "python"):
        exec(code, {})
    for settings in blocks(page, "yaml"):
        Path("settings.yaml").write_text(settings)
        assert "latent" not in read_settings("settings.yaml").cycle.operations


def test_every_setting_is_documented():
    page = (DOCS / "treebanks.md").read_text("utf-8")
    assert [name for name in TreesSettings.model_fields if f"`{name}`" not in page] == []
