from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.sls.runs.toy import GRAMMAR, MORE, TEXT, ToyLevel
from tests.stores import location, postgres, store  # noqa: F401


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setattr("sls.levels.text.level.TextLevel", ToyLevel)
    monkeypatch.setattr(ToyLevel, "seen", [])
    return ToyLevel


@contextmanager
def scheduler():
    """The address of a Dask scheduler on loopback."""
    distributed = pytest.importorskip("distributed")
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", worker_dashboard_address="127.0.0.1:0", **local
    ) as cluster:
        yield cluster.scheduler_address


class Desk:
    """Runs commands on one store, in a folder that holds the toy grammar and its texts."""

    def __init__(self, sls, store_name):
        self.sls, self.location = sls, store_name
        for name, content in {"g.lark": GRAMMAR, "a.tok": TEXT, "b.tok": MORE}.items():
            Path(name).write_text(content)

    def __call__(self, line, *more, status=0):
        outcome = self.sls(*line.split(), *more, "--store", self.location)
        assert outcome.status == status, outcome.err
        return outcome

    def rows(self, query):
        return [tuple(record.values()) for record in self("sql --json", query).records]


@pytest.fixture
def desk(sls, toy):
    return Desk(sls, "ims.sqlite")


@pytest.fixture
def either_desk(sls, toy, location):  # noqa: F811
    return Desk(sls, location)
