import json
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from sls.cli import run
from tests.limits.caps import capped  # noqa: F401

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

_cache = tempfile.TemporaryDirectory()  # Compiled grammars stay out of the user's own cache.
os.environ["XDG_CACHE_HOME"] = _cache.name
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"


@pytest.fixture(scope="session")
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("the public corpora are absent")
    return CORPORA


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def sls(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call
