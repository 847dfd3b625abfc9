"""What each release wrote opens whole in this one. `keep.py` makes a release's folder."""

import shutil
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import pytest

from ims import Store
from interfaces.ims_lrs import load_grammar
from lrs.formats import read_grammar
from tests.sls.runs.conftest import Desk
from tests.stores import connect

HERE = Path(__file__).parent
LATER = "(S (NP (P the) (P owl)) (VP (V sees) (NP (P them))))\n"


@pytest.fixture(params=sorted(HERE.glob("*/*.sql")), ids=lambda dump: f"{dump.parent.name}-{dump.stem}")
def desk(request, sls):
    with connect("ims.sqlite") as connection:
        connection.executescript(request.param.read_bytes().decode())
        connection.execute("PRAGMA journal_mode = WAL")
    shutil.copy(request.param.with_suffix(".lark"), "learned.lark")
    return Desk(sls, "ims.sqlite")


def views(location):
    """The columns of each view."""
    with connect(location) as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
        return {name: [row[1] for row in connection.execute(f"PRAGMA table_info({name})")] for name in names}


def test_this_release_has_its_folder():
    assert list((HERE / version("sls1965")).glob("*.sql"))


def test_every_view_keeps_its_columns_and_its_rows(desk):
    queries = [f"SELECT {', '.join(columns)} FROM {name}" for name, columns in views("ims.sqlite").items()]
    with connect("ims.sqlite") as connection:
        before = [Counter(connection.execute(query)) for query in queries]
    with Store("ims.sqlite") as old, Store("new.sqlite") as new:
        assert [Counter(tuple(row.values()) for row in old.sql(query)) for query in queries] == before
        new.record("words", "syntactic", [])
    assert views("ims.sqlite") == views("new.sqlite")


def test_the_learned_grammar_reads_as_the_store_has_it(desk):
    with Store("ims.sqlite") as store, store.reading() as reader:
        stored = load_grammar(reader, reader.entries(reader.run().number)[-1].version)
    read = read_grammar("learned.lark")
    assert read.start == stored.start
    assert {entry[1:] for entry in read.classes} == {entry[1:] for entry in stored.classes}
    found, expected = ({rule[1:3]: rule.probability for rule in each.rules} for each in (read, stored))
    assert found == pytest.approx(expected, rel=1e-4)


def test_the_run_can_be_read_resumed_and_undone(desk):
    runs = desk.rows("SELECT run FROM runs ORDER BY run")
    for (run,) in runs:
        assert desk(f"report --run {run}").out
    assert [record["cycle"] for record in desk("log --json").records] == [0, 1, 2]
    assert desk("diff --json").records
    assert desk("find relation:rule --json").records

    ended, restored = desk.rows("SELECT version, restored FROM grammars ORDER BY version")[-1]
    Path("later.mrg").write_text(LATER)
    ((method,),) = desk.rows(f"SELECT method FROM runs WHERE run = {runs[-1][0]}")
    desk(f"cycle --resume --grammar learned.lark --{method} later.mrg --cycles 3")
    assert desk.rows("SELECT run FROM runs ORDER BY run") == runs
    steps = [(record["cause"], record["period"]) for record in desk("log --json").records]
    assert steps == [("start", 1), ("cycle", 1), ("cycle", 1), ("text", 2), ("cycle", 2)]
    # A tree run goes on from its grammar without the held-out trees, so one step back is not its file.
    desk(f"undo {ended} --out back.lark" if restored else "undo --out back.lark")
    assert Path("back.lark").read_bytes() == Path("learned.lark").read_bytes()
