"""The examples of docs/store.md and docs/runs.md."""

import re
import shlex
from pathlib import Path

import pytest

import ims
from ims.views import VIEWS
from tests.sls.runs.conftest import Desk
from tests.sls.runs.toy import GRAMMAR

DOCS = Path(__file__).resolve().parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def run_examples(sls, page):
    for line in "".join(blocks(page, "sh")).splitlines():
        outcome = sls(*shlex.split(line)[1:])
        assert (outcome.status, "Nothing was found" in outcome.err) == (0, False), line + outcome.err
    for code in blocks(page, "python"):
        exec(code, {})


def filled(desk):
    Path("g.lark").write_text(GRAMMAR + 'adverb: "fast"\n')
    desk("cycle --grammar g.lark --text a.tok --veto", "merge noun noun2")
    desk("cycle --resume --text b.tok")
    return desk


def test_the_commands_of_runs_work_with_the_real_learner(sls):
    Desk(sls, "ims.sqlite")
    Path("edited.lark").write_text(GRAMMAR + 'adverb: "fast"\n')
    run_examples(sls, "runs.md")
    assert Path("first.lark").read_text() == GRAMMAR


def test_the_examples_of_the_store_work(sls, desk):
    filled(desk)
    run_examples(sls, "store.md")


def test_each_query_has_an_answer(desk):
    filled(desk)
    assert [bool(desk.rows(query)) for query in blocks("store.md", "sql")] == [True] * 5


def test_both_databases_give_the_same_answers(sls, desk, postgres):
    here, there = filled(desk), filled(Desk(sls, postgres))
    for query in blocks("store.md", "sql"):
        assert here.rows(query) == [pytest.approx(row) for row in there.rows(query)], query
    for view in ("classes", "rules", "lineage", "statistics", "period_statistics", "figures", "requests"):
        assert set(here.rows(f"SELECT * FROM {view}")) == set(there.rows(f"SELECT * FROM {view}")), view
    assert here("find class:noun --limit 0").out == there("find class:noun --limit 0").out


def test_every_view_and_column_is_documented():
    page = (DOCS / "store.md").read_text("utf-8")
    with ims.Store() as store:
        store.record("words", "lexical", [])
        for view in VIEWS:
            with store.asking(f"SELECT * FROM {view}") as (columns, _):
                assert [name for name in (view, *columns) if f"`{name}`" not in page] == []
