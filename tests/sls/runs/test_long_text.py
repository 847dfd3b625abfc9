"""A text of many blocks, pages and chunks, all of which are made small here."""

from pathlib import Path

import pytest

from benchmarks.damage import damaged, language, text
from lrs.formats import grammar_to_text
from lrs.text.corpus import as_sentences
from tests.sls.runs.conftest import Desk, scheduler

RUN = "cycle --grammar rough.lark --text long.tok --config small.yaml"
STATISTICS = "SELECT cycle, relation, first, second, count, example, example3 FROM statistics WHERE run = {}"


@pytest.fixture(autouse=True)
def long_text(sls, monkeypatch):
    monkeypatch.setattr("sls.levels.text.chunks.CHUNK_WORDS", 400)
    monkeypatch.setattr("sls.loop.spool.BLOCK", 7)
    monkeypatch.setattr("sls.loop.spool.BYTES_IN_MEMORY", 100)
    monkeypatch.setattr("ims.reader.PAGE", 50)
    true = language("svo")
    Path("rough.lark").write_text(grammar_to_text(damaged(true, "deleted", seed=2), "lark"))
    Path("long.tok").write_text(
        "".join(" ".join(s.tokens) + "\n" for s in as_sentences(text(true, 300, seed=2)))
    )
    Path("small.yaml").write_text("cycle: {sample: 600, trials: 1, operations: [words, generation]}")


def outcome(desk, run):
    return Path(f"{run}.lark").read_bytes(), sorted(desk.rows(STATISTICS.format(run)), key=repr)


def test_workers_stores_and_resuming_give_the_same_bytes(sls, location):
    plain, other = Desk(sls, "plain.sqlite"), Desk(sls, location)
    plain(f"{RUN} --cycles 2 --workers 1 --out 1.lark")
    expected = outcome(plain, 1)
    other(f"{RUN} --cycles 1 --workers 3")
    other("cycle --resume --cycles 2 --workers 2 --out 1.lark --force")
    assert outcome(other, 1) == expected
    assert other.rows("SELECT COUNT(*) FROM sentences") == [(300,)]


def test_dask_gives_the_same_bytes(sls):
    desk = Desk(sls, "ims.sqlite")
    desk(f"{RUN} --cycles 1 --out 1.lark")
    with scheduler() as address:
        desk(f"{RUN} --cycles 1 --out 2.lark --scheduler", address)
    assert outcome(desk, 1) == outcome(desk, 2)


def test_a_mistake_in_the_last_line_leaves_the_store_as_it_was(sls):
    desk = Desk(sls, "ims.sqlite")
    Path("bad.tok").write_bytes(Path("long.tok").read_bytes() + b"\xff\n")
    assert "bad.tok:301" in desk("cycle --grammar rough.lark --text bad.tok", status=2).err
    assert not Path("ims.sqlite").exists()
    desk(f"{RUN} --cycles 0")
    before = Path("ims.sqlite").read_bytes()
    desk("cycle --resume --text a.tok bad.tok", status=2)
    assert Path("ims.sqlite").read_bytes() == before
