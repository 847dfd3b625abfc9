import subprocess
import sys

import pytest

from lrs import Analyst, Corpus, LrsError, Parser, limits
from tests.grammars import OWLS


@pytest.fixture
def address():
    distributed = pytest.importorskip("distributed")
    board = {"dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=board
    ) as cluster:
        yield cluster.scheduler_address


def score(address):
    with Analyst(scheduler=address) as analyst:
        return analyst.score(Parser(OWLS), Corpus(["owls hunt mice"]))


@pytest.mark.limit("Time for which a Dask")
def test_a_scheduler_with_no_worker_is_named(address, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKERLESS_SECONDS", 0.5)
    with pytest.raises(LrsError, match="has no worker"):
        score(address)


@pytest.mark.parametrize(
    ("spoiling", "cause"),
    [
        ("import sys; sys.modules['lrs'] = None", "lacks sls1965"),
        ("from lrs.analysis import cluster; cluster.code_digest = str", "has another version"),
    ],
)
def test_an_unfit_worker_is_named_and_lives_on(address, tmp_path, monkeypatch, spoiling, cause):
    monkeypatch.setattr(limits, "MAX_WORKERLESS_SECONDS", 120)
    options = ["--no-nanny", "--no-dashboard", "--host=127.0.0.1", f"--local-directory={tmp_path}"]
    start = f"{spoiling}; from distributed.cli.dask_worker import main; main()"
    with subprocess.Popen(
        [sys.executable, "-c", start, address, *options], stderr=subprocess.DEVNULL
    ) as worker:
        try:
            for _ in range(2):
                with pytest.raises(LrsError, match=cause):
                    score(address)
            assert worker.poll() is None
        finally:
            worker.kill()
