"""What the manual points to is there: pages, headings, files and tests."""

import ast
import re

import pytest

from tests.docs.pages import DOCS, PAGES, ROOT, name_of, prose

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def links(page):
    """Relative links, as the file and the anchor in it."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    parts = [target.partition("#") for target in targets if not re.match(r"\w+:", target)]
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in parts]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_and_anchors_resolve(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links(ROOT / "README.md")}
    assert [page.name for page in DOCS.glob("*.md") if page not in linked] == []


@each_page
def test_the_files_that_a_page_names_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(r"`((?:lrs|ims|acs|interfaces|sls|tests|data|docs|benchmarks|\.ci)/[\w./-]*)", text)
    paths += [f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.(\w+)", text)]
    assert [path for path in paths if not (ROOT / path.replace("NAME", "cycle")).exists()] == []


def test_each_mechanism_of_the_ledger_names_tests_that_exist():
    rows = re.findall(r"^\|.*\|$(?!\n\|-)", prose(DOCS / "fidelity.md"), re.MULTILINE)
    ledger = [row for row in rows if len(re.findall(r"(?<!\\)\|", row)) == 6 and not row.startswith("|-")]
    assert ledger
    assert [row for row in ledger if "::test_" not in row] == []
    named = re.findall(r"([\w/]+\.py)::(\w+)", "\n".join(ledger))
    assert [f"{file}::{test}" for file, test in named if test not in functions_of(ROOT / file)] == []


def functions_of(path):
    body = ast.parse(path.read_text("utf-8")).body if path.exists() else []
    return {node.name for node in body if isinstance(node, ast.FunctionDef)}
