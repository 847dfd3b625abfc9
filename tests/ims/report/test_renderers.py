import csv
import io
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ims import report as r
from tests.ims.report.sample import AWKWARD, awkward_report

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.fixture(scope="module")
def files():
    return r.report_files(awkward_report())


def printed(shown, width=None):
    out = io.StringIO()
    r.to_terminal(shown, out, width)
    return out.getvalue()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.ids = [], {}, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.ids += [value for name, value in attrs if name == "id"]

    def handle_data(self, data):
        if data.strip():
            self.texts.setdefault(self.tags[-1], []).append(data.strip())


def test_case_21_in_html_and_markdown(files):
    for page in Page(files["report.html"]), Page(MARKDOWN.render(files["report.md"])):
        assert not {"b", "em", "script"} & set(page.tags)
        for tag in "h2", "p", "td", "code":
            assert set(AWKWARD) <= set(page.texts[tag])
        assert len(page.ids) == len(set(page.ids))


@pytest.mark.parametrize("name", ["lines", "bars", "matrix", "tree"])
def test_case_21_in_plots(files, name):
    texts = ElementTree.fromstring(files[f"{name}.svg"]).iter("{http://www.w3.org/2000/svg}text")
    assert set(AWKWARD) <= {text.text for text in texts}
    assert f"({name}.svg)" in files["report.md"]


def test_case_21_on_the_terminal():
    assert set(AWKWARD) <= set(printed(awkward_report()).splitlines())
    assert printed(r.Paragraph("a\x1b[2Jb")) == "a\\x1b[2Jb\n"


def test_case_21_in_csv():
    text = r.to_csv(r.Table(["name", "n"], [[name, -1.5] for name in ["=1+1", "@a", "no", 'a,"b"']]))
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert rows == [["'=1+1", "-1.5"], ["'@a", "-1.5"], ["no", "-1.5"], ['a,"b"', "-1.5"]]


@settings(max_examples=300)
@given(st.text("a1 .)-+=#>*_`\\[]()!<&;|~", min_size=1, max_size=8).map(str.strip).filter(bool))
def test_markdown_shows_any_text_as_it_is(text):
    blocks = [r.Paragraph(text), r.Items([text]), r.Table(["x", "y"], [[text, r.Mono(text)]])]
    page = Page(MARKDOWN.render(r.to_markdown(r.Report(text, blocks))))
    assert [found for texts in page.texts.values() for found in texts if found not in "xy"] == [text] * 5


def test_a_figure_has_the_same_bytes_whatever_the_users_settings(files):
    with matplotlib.rc_context({"lines.linewidth": 9, "text.usetex": True, "svg.hashsalt": None}):
        assert r.report_files(awkward_report()) == files


def test_figures_with_no_data_are_drawn():
    figures = [
        r.Lines("a", "", "x", "y", [r.Series("s", [], [])]),
        r.Bars("b", "", "x", "y", [], []),
        r.Matrix("c", "", [], [], np.zeros((0, 0))),
        r.Dendrogram("d", "", r.Branch("\x00")),
    ]
    assert all(ElementTree.fromstring(r.to_svg(figure)).tag.endswith("svg") for figure in figures)


def test_a_terminal_table_aligns_numbers_and_wraps_to_the_width():
    table = r.Table(["name", "n"], [["日本", 1234], ["one two three four five", None], ["x", -0.0001]])
    assert printed(table, 20).splitlines() == [
        "name               n",
        "─────────────  ─────",
        "日本           1,234",
        "one two three",
        "four five",
        "x              0.000",
    ]
    assert "one two three four five" in printed(table)


def test_the_terminal_does_not_load_matplotlib():
    code = "import sys; from ims import report as r; r.to_terminal(r.Bars('a', '', 'x', 'y', [1], [2]));"
    code += "sys.exit('matplotlib' in sys.modules)"
    assert (
        "█" in subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout.decode()
    )
