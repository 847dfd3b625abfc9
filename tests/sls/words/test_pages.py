import re
import shlex
from pathlib import Path

import pytest

from sls.settings.reading import read_settings
from tests.planted_text import CLASS_OF, as_lines, planted

DOCS = Path(__file__).resolve().parents[3] / "docs"


@pytest.mark.parametrize("page", ["words.md", "syntagma.md"])
def test_the_examples_run(sls, page):
    Path("text.tok").write_text(as_lines(planted()))
    Path("gold.tagged").write_text(
        as_lines([f"{word}/{CLASS_OF[word]}" for word in words] for words in planted())
    )
    examples = re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert examples
    for language, example in examples:
        if language == "python":
            exec(example, {})
        elif language == "yaml":
            Path("settings.yaml").write_text(example)
            assert read_settings("settings.yaml") != read_settings()
        else:
            for line in example.splitlines():
                outcome = sls(*shlex.split(line)[1:])
                assert outcome.status == 0, outcome.err
